// Refuses what was likely meant as a verb. Taken as a prompt, it would start a loop, or replace a paused one.
import { say } from '../../text/answer.ts'
import { UNIT } from '../../text/units.ts'
import { quote } from '../values.ts'
import type { Draft } from './draft.ts'
import { whatFollows } from './sentences.ts'
import { join, REACH, singleSpaced, slipOf, type Span, type Typed, Unreadable, type Word } from './typed.ts'
import { usageOf, type Verb, VERB_NAMES, verbNamed } from './verbs.ts'

/** What people say for each verb. */
const SYNONYMS: Partial<Record<Verb, RegExp>> = {
  stop: /^(?:off|end|quit|exit|kill|halt|abort|terminate|disable|delete|remove|rm|停止?|停下来?|取消|结束|终止|退出|关闭|别跑了|不要?跑了)$/,
  pause: /^(?:hold|wait|suspend|暂停)$/,
  resume: /^(?:unpause|continue|retry|proceed|start|on|go on|carry on|keep going|try again|恢复|继续|重试)$/,
  again: /^(?:restart|rerun|repeat|run again|重来|再来一次|重新开始)$/,
  next: /^(?:skip|now|跳过|下一轮)$/,
  done: /^(?:finished|完成)$/,
  status:
    /^(?:info|show|state|ls|ps|progress|(?:is it|are you) (?:still )?(?:running|going)|(?:查看)?(?:状态|进度)(?:怎么样了?|如何)?|列表)$/,
  report: /^(?:summary|stats|logs?|报告)$/,
  history: /^历史$/,
  undo: /^(?:revert|rollback|roll back|撤销|回滚)$/,
  redo: /^重做$/,
  config: /^(?:settings|options|设置|配置)$/,
  help: /^(?:usage|帮助)$/,
}

/** Words in their own right that are one slip from a verb. */
const NOT_SLIPS =
  /^(?:step|shop|top|stor[ey]|text|nest|repo|none|one|cause|emit|edits|edict|extent|export|import|resort|gain|heap|hello)$/

/** Words round a verb that change nothing. */
const FILLER =
  /^(?:please|pls|now|it|me|the|this|that|my|current|running|everything|loops?|looping|jobs?|tasks?|by|more|rounds?)$/
/** Words that could be a verb's arguments, here or in another tool. */
const ARGUMENT = new RegExp(
  `^(?:--?[a-z].*|[+#-]?[\\d.:]+(?:${UNIT}|[ap]m)?|(?=.*\\d)[\\da-f-]{6,}|${UNIT}|all|json|to|last|for|after|in|at|an?)$`,
)

const ORDER_TO_LOOP = /^(?:please )?(stop|pause|cancel|end|resume) (?:the|this) loop(?:[,.;]| and\b)/

const WORDS = new Intl.Segmenter('zh', { granularity: 'word' })

function verbOrSynonym(word: string): Verb | undefined {
  return verbNamed(word) ?? VERB_NAMES.find((verb) => SYNONYMS[verb]?.test(word))
}

function likelyVerb(word: string): Verb | undefined {
  const slip = NOT_SLIPS.test(word) || word.length < 3 ? undefined : slipOf(word, [...VERB_NAMES, 'cancel'])
  return verbOrSynonym(word) ?? verbNamed(slip ?? '')
}

function refusal(line: Typed, verb: Verb, ...fixes: (string | false)[]): Unreadable {
  return new Unreadable(say('line.verb', { ...line.excerpt(), usage: usageOf(verb) }), fixes, { maybePrompt: true })
}

/** A verb, or nearly one, with only such words after it as could be meant for it. */
export function refuseNearVerb(line: Typed, first: Word): void {
  const slip = verbNamed(first.plain) === undefined ? likelyVerb(first.plain) : undefined
  // These two take any words.
  if ((slip === 'edit' || slip === 'config') && !SYNONYMS[slip]?.test(first.plain) && first.plain !== 'configs') {
    throw refusal(line, slip, line.rewrite(first, slip))
  }
  const text = singleSpaced(line.after(0, line.withoutSignOff({ from: 0, to: line.text.length }).to))
  const more = /^(\d+) more(?: rounds?| times?)?$/.exec(text)?.[1]
  if (more !== undefined) throw refusal(line, 'extend', `extend ${more}`)
  const ordered = verbOrSynonym(ORDER_TO_LOOP.exec(text)?.[1] ?? '')
  if (ordered !== undefined) throw refusal(line, ordered)
  if (line.text.length > REACH) return

  const said = text
    .replace(/^(?:(?:please|loop|(?:show(?: me)?|what(?:['’]s| is))(?: the)?)\s+|请|先)/, '')
    .replace(/(?<=\p{sc=Han})(?:一下|所有|全部|当前|这个|循环|任务)+$/u, '')
  const whole = likelyVerb(said.replace(/^\/(?=(?:stop|pause|resume|cancel)$)/, ''))
  const [name = '', ...words] = whole === undefined ? said.split(/[\s,]+/) : []
  const verb = whole ?? likelyVerb(name)
  const kept = words.filter((word) => !FILLER.test(word) && !(verb === 'help' && verbNamed(word)))
  if (verb === undefined || !kept.every((word) => ARGUMENT.test(word))) return refuseTalkOfLoop(line, text)
  // "repeat 5" and "start 5m" are starts.
  if (/^(?:repeat|start)$/.test(name) && kept.length > 0) return
  const args = kept
    .filter((word) => word !== 'all' || verb === 'undo')
    .map((word) => word.replace(/^(?=json$|to$)/, '--'))
  const fix = join(verb, ...args)
  throw refusal(line, verb, fix !== line.text && fix)
}

/** A few words about "the loop" itself, with a verb or one of its synonyms among them. */
function refuseTalkOfLoop(line: Typed, text: string): void {
  const words = [...WORDS.segment(text)].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment)
  if (words.length > 6 || !/\b(?:the|this|my|that|current|all) loops?\b|循环/.test(text)) return
  const verb = words.map(verbOrSynonym).find(Boolean)
  if (verb !== undefined || /[?？]/.test(line.text)) throw refusal(line, verb ?? 'status')
}

/** A prompt of one word, in a line with no count or interval. */
export function refuseLoneWord(draft: Draft, prompt: Span): void {
  const { line, request } = draft
  const word = line.after(prompt.from, line.withoutSignOff(prompt).to)
  if (!/^(?!\/)(?=.*[a-z])[!-~]+$/.test(word) || prompt.to - prompt.from > REACH) return
  const { json, replace: _replace, dryRun: _dryRun, ...limits } = request
  const verb = verbNamed(word)
  if (verb !== undefined)
    throw refusal(line, verb, Object.keys(request).length === 1 && json === true && `${verb} --json`)
  if (prompt.from > 0 || Object.keys(limits).length > 0) return
  const file = /\.(?:md|txt)$/.test(word) && `--file ${quote(line.text.replace(/^@/, ''))}`
  const task = whatFollows(` ${word}`) === 'task' && line.literal(0)
  throw new Unreadable(say('line.lone-word', line.excerpt(prompt)), [file || task])
}
