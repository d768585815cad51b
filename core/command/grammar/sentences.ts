// Judges from the words beside a phrase whether it speaks to the loop or is part of a sentence. All text is folded.
import { singleSpaced } from './typed.ts'

const r = String.raw
const any = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`

/** Verbs of keeping an eye on something. With one of these, an interval is how often to look. */
const WATCHING = any(`
  check recheck look see watch monitor poll ping tell remind notify alert report babysit refresh fetch pull run rerun
  query scan inspect summari[sz]e`)

const DOING = any(`
  go do try retry keep continue work make fix repair improve tighten polish tidy clean refactor simplify optimi[sz]e
  rewrite write add remove delete read find search verify confirm ensure triage merge rebase push commit send post print
  say show list give get ask let take pick open close restart rotate compare count measure analy[sz]e investigate
  translate proofread generate create implement reply respond answer process handle address resolve collect save curl
  please describe explain document edit finish reduce speed sweep prune archive draft call visit execute format lint
  label scrape tail download upload bump reindex nudge`)

const ORDER = `(?:${WATCHING}|${DOING})`

/** As often a noun, as in "daily report", so a verb only before an object. */
const EITHER = any('report build review test update sync backup scan audit release deploy log')
const OBJECT = any('the a an my our all any each every it this that these new open on for if whether what')

const PROGRAM = any(`
  git gh npm npx pnpm yarn bun node deno cargo rustc pytest python3? pip uv ruff mypy jest vitest eslint prettier tsc
  docker kubectl helm terraform curl wget ls grep rg tail mvn gradle dotnet rspec rsync journalctl go.(?:test|build|vet)`)

const WATCHING_ZH =
  '(?:检查|查看|查询|看|查|监控|监视|盯|关注|轮询|汇报|报告|报|提醒|告诉|通知|刷新|拉取|扫描|巡检|确认|跑|运行|执行|总结|汇总)'
const DOING_ZH =
  '(?:帮|请|把|给|去|继续|修复|修|优化|改进|重构|整理|清理|润色|同步|备份|更新|提交|推送|发|写|生成|审查|测试|分析|处理|统计|抓取|翻译|检测|做)'

const FINITE = any(`
  is are was were isn['’]t aren['’]t has have had needs? fails? failed keeps should must seems? matters? counts broke
  breaks crash(?:es|ed)? takes took looks shows returns doesn['’]t don['’]t won['’]t can['’]t`)
const PREPOSITION = any('in into on at by for from with before after since until during between over per than where')
const CONJUNCTION = any('if whether that what which why how when and to')

/** A subject of one to three words and its verb, as in "daily | build is red". */
const STATEMENT = new RegExp(r`^ (?:(?!${CONJUNCTION} )[\w.'/-]+ ){1,3}${FINITE}\b`)
const TASK = new RegExp(
  r`^\s*(?:/[a-z]|["'“「]|[^\s,。]{0,8}一[次遍下]|${WATCHING_ZH}|${DOING_ZH})|^\s(?:${EITHER}(?= ${OBJECT}\b|$)|(?!${EITHER}\b)${ORDER}(?![\w-]))(?! ${FINITE}\b)`,
)
/** Any other word is a verb too, if an object follows it: "groom the backlog". */
const WITH_OBJECT = new RegExp(
  r`^ (?!(?:${FINITE}|${CONJUNCTION}|${PREPOSITION}|\w+(?:s|ed|ing))\b)[a-z-]+ (?:the|my|our|all|any|it)\b`,
)
/** Words that cannot begin a task, and so continue the phrase. */
const CONTINUES = new RegExp(
  r`^ (?:of|ago|errors?|out of|later|earlier|left|more|less|fewer|as|(?:fast|slow|bigg|small|larg|cheap|bett|long|short|high|low|quick)er|speed-?up|too|matters?|(?:is|are|was|were) (?:too|not|enough|way))\b|^ ?(?:的|之?内|以内|[之以]?前|之?后|太|都会|就会|会|以上|以下)`,
)
const SUBJECT = /^ (?:the|my|our|its?|an?|this|there|something)\b/

/**
 * What follows a phrase at the start of a line.
 * - `task`: nothing, a break, or an order.
 * - `same`: more of the same sentence.
 * - `subject`: perhaps that, as in "every 5 minutes | the server drops us".
 */
export function whatFollows(rest: string): 'task' | 'same' | 'subject' | 'unknown' {
  if (/^(?:\s*$|[ \t]*[\r\n,:;)。、]|[.!]\s|\s+[-–—])/.test(rest)) return 'task'
  const words = rest.replace(/\s+/g, ' ')
  if (CONTINUES.test(words)) return 'same'
  if (TASK.test(words) || WITH_OBJECT.test(words) || /^ \p{sc=Han}/u.test(words)) return 'task'
  if (SUBJECT.test(words)) return 'subject'
  return STATEMENT.test(words) ? 'same' : 'unknown'
}

/** What programs do over and over, or for a time. */
const RECURS = r`(?:run|ran|fir|trigger|poll|retr[yi]|refresh|rotat|restart|reconnect|expir|crash|fail|happen|occur|sync|updat|ping|send|sent|repeat|execut|tick|call|flush|log|print|wait|sleep|cach|hang|render|reload|appear|reset|drop|sav|check|emit|beep|blink|spin|loop|block|lock|last|stay|back|clean|purg|email|charg|show|time|freez|di)(?:e|e?s|[a-z]?ed|[a-z]?ing)?`
const UP_TO_FOUR = r`(?: (?!and\b|then\b)[^\s,;]+){0,4}`

const CLAIMS = new RegExp(
  [
    // "change the schedule to | every hour", "the token is valid | for 2 hours"
    r`\b(?:to|from|of|than|with|by|or|be|as|not|only|about|least|valid|instead|called|named|says?)$`,
    // "get the job to run | daily", "a script that pings the server | every minute"
    r`(?:\b(?:(?<!\b(?:me|you|remember|sure|try) )to|should|must|will|not|never|only|(?<!\b(?:check|verify|confirm|see) )that|which|so it|gets?|being)|n['’]t) ${RECURS}${UP_TO_FOUR}$`,
    // "make the poller retry | 3 times"
    r`\b(?:make|have|let)(?! sure)(?: \S+){1,4} ${RECURS}${UP_TO_FOUR}$`,
    // "find out why the pod restarts | every 5 minutes"
    r`\bwhy\b[^,;.]*$`,
    r`(?<!\b(?:for|new|any|the|all|if \S+|if \S+ \S+|whether \S+ \S+)) (?:fails|failed|crashes|crashed|happens|happened|fires|fired|expires|hangs|retries|polls|restarts|refreshes|appears|repeats|resets|drops|dies|freezes|times out|it runs|(?:is|are|was) (?:run|sent|called|shown|printed|logged|rendered))$`,
    // A sentence that states something: "the effect renders | twice"
    r`(?:^|[.:;] )(?:(?:the|our|my|it|its|this|we|there|users)\b[^,;.]*|(?!(?:${ORDER}|${EITHER}|${PROGRAM})\b|/)[^\s,;.]+(?: (?!the\b|my\b|all\b)[^\s,;.]+){0,2} [a-z]+(?:[^su\s]s|ed))$`,
    // "cache the answer | for 5 minutes", "schedule the backup | daily"
    r`(?:^|[,;.] |\band )(?:ensure|make sure|debounce|delay|cache|wait|sleep|lock|block|hold|retain|store|mute|snooze|ban|schedule|configure|set|change|throttle|limit|retry (?:the|each|failed))\b[^,;.]*$`,
    r`\b(?:add|write|create|implement|build|set up)\b[^,;.]* (?:that|which|job|cron|cronjob|timer|retry|retries|heartbeat|workflow)\b[^,;.]*$`,
    r`(?:改[成为到]|设[置成为]|调[整成为到]|配置|让|使其|为什么|为何|应该|需要|实现|添加|加一?个|写一?个)[^,;。]*$`,
    r`(?:是|为|成|了|重试|调用|出现|失败|触发|超过|至少|缓存|等待)$`,
  ].join('|'),
)

/** Whether the sentence that `before` ends with has a use of its own for a phrase that follows it. */
export function claims(before: string): boolean {
  return CLAIMS.test(before.replace(/\s+/g, ' ').trimEnd())
}

const COURTESY = r`(?:(?:please|just|now|then|also|and|(?:can|could|would) you|i (?:want|need) you to) |请|你|帮我)*`
/** Orders to build something, whose last words are likely part of what to build. */
const BUILDS =
  /^(?:make(?! (?:the )?\S+ pass)|add|implement|create|allow|support|enable|prevent|avoid|let(?! me)|have|use|show(?! me)|display)\b|^fix\b.* \w+(?:ing|ed) $/

function clausesOf(text: string): string[] {
  return singleSpaced(text)
    .split(/[.!?:;,] |\n ?|,(?=\p{L})|[;。](?=\P{ASCII})/u)
    .map((clause) => clause.replace(new RegExp(`^${COURTESY}`), ''))
}

/** Whether the clause that `before` ends with is a whole order, which could be carried out again and again. */
export function isErrand(before: string): boolean {
  const clause = clausesOf(before).at(-1) ?? ''
  if (BUILDS.test(clause) || UNFINISHED.test(clause)) return false
  // Chinese has too many verbs to list, so only a clause too short to be an order is checked for one.
  if (/^\P{ASCII}/u.test(clause)) return clause.trim().length > 3 || TASK.test(clause)
  return new RegExp(r`^(?:${PROGRAM}|${EITHER})\b`).test(clause) || whatFollows(` ${clause}`) === 'task'
}

/** A sentence cannot end on one of these. */
const UNFINISHED = new RegExp(
  r`\b(?<!(?:check|log|sign)(?:s|ing)? (?=in ))(?:${PREPOSITION}|${any(`
    to of within under below above beyond past around about across every each another the an? but or least most only
    roughly maybe like exceed(?:ing)? first.thing`)}) $|(?<![存通])[于在到至约过] ?$`,
)
/** A word or two that begin a clause and are no order, as in "fix it, cap | 10 rounds". */
const FRAGMENT = /^(?:[a-z']+ ){1,2}$|^\p{sc=Han}{1,3} ?$/u

/** Whether a prompt that ended with `before` would be cut off in mid-sentence. */
export function breaksOff(before: string): boolean {
  const clauses = clausesOf(before)
  const clause = clauses.at(-1) ?? ''
  return UNFINISHED.test(clause) || (clauses.length > 1 && FRAGMENT.test(clause) && !isErrand(clause))
}

const CONDITION =
  /\b(?:if|when|whether|where|which|who|unless|that(?! $))\b[^,;.]*$|(?:如果|要是|一旦|是否|超过|当)[^,;。]*$/

export function isInCondition(before: string): boolean {
  return CONDITION.test(before)
}

const DENIAL = /\b(?:no|not|never|only|without)\b(?<!\bor not)|n['’]t\b|(?<![特识区分类级告个性])别|不[要用必能]/
/** "Close issues untouched | for 30 days", "extract what we wrote | three times". */
const STATE =
  /(?<!\b(?:keep|continue) \w*)(?:[^e]ed|ing|\b(?:idle|stuck|stale|open|down|inactive)) $|\b(?:i|we|you|they) \w+ $|被|(?:卡住|挂起|空闲) ?$/
/** "Tidy the docs and commit | every 30 minutes". */
const SECOND_ORDER = new RegExp(
  r`^(?!${PROGRAM}\b).*\b(?:and|but|then) (?:commit|save|report|tell|ping|notify|ask|(?:give|update|let) me)\b`,
)

/**
 * Whether a phrase after `before` may belong to a part of the sentence, and not to all of it. Conditions and states have
 * counts and lengths of their own, as in "alert me if it is down | for 10 minutes". `loopLike` is for other phrases.
 */
export function mayBindCloser(before: string, loopLike: boolean): boolean {
  const clause = clausesOf(before).at(-1) ?? ''
  if (SECOND_ORDER.test(singleSpaced(before)) && !beginsWithWatching(before)) return true
  if (loopLike && beginsWithWatching(clause)) return false
  return DENIAL.test(clause) || (!loopLike && (isInCondition(clause) || STATE.test(clause)))
}

const NEW_CLAUSE = new RegExp(
  r`^(?: (?:and|then|if|whether|that|until|unless|while|to|for|so|${ORDER})\b| ?[\r\n,;:。]|[.?] |\p{sc=Han})`,
  'u',
)

export function beginsClause(text: string): boolean {
  return NEW_CLAUSE.test(singleSpaced(text))
}

const WATCHES = new RegExp(r`^${COURTESY}(?:/[a-z]|${WATCHING}\b|keep an eye|let me know|${WATCHING_ZH})`)

export function beginsWithWatching(prompt: string): boolean {
  return WATCHES.test(singleSpaced(prompt))
}

const IN_COMMAND = new RegExp(
  r`(?:^|\s)(?:${PROGRAM}|\.?/\S+/\S+|\./\S+|\S+\.(?:sh|py|js))(?: (?!and\b|every\b|the\b)[^\s,;]+){0,4} $`,
)

/** Whether an option that follows `before` is likely that of a program which the prompt names. */
export function endsInCommand(before: string): boolean {
  return IN_COMMAND.test(before)
}
