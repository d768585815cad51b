// What the browser half says, in English and Chinese, beside the sentences that it shares with the host half.
import { en } from '../core/wording/en.ts'
import type { Key, Params } from '../core/wording/index.ts'
import { translate } from '../core/wording/translate.ts'
import { chineseInOrder } from './macros.ts' with { type: 'macro' }

const WORDS = {
  language: ['en', 'zh'],
  loop: ['Loop', '循环'],
  loops: ['Loops', '循环'],

  // States, and every reason by its code
  running: ['Running', '运行中'],
  checking: ['Checking', '检查中'],
  waiting: ['Waiting', '等待中'],
  finishing: ['Pausing after this round', '本轮后暂停'],
  needed: ['Needs your answer', '等你回应'],
  interval: ['Next in {wait}', '{wait} 后下一轮'],
  retry: ['Retry in {wait}', '{wait} 后重试'],
  paused: ['Paused', '已暂停'],
  interrupted: ['Interrupted', '被中断'],
  error: ['Failed', '失败'],
  timeout: ['Timed out', '超时'],
  completed: ['Completed', '已完成'],
  passed: ['Passed', '已通过'],
  done: ['Done', '任务完成'],
  exhausted: ['Out of rounds', '轮数用完'],
  stopped: ['Stopped', '已停止'],
  replaced: ['Replaced', '已替换'],
  abandoned: ['Abandoned', '已放弃'],
  disabled: ['Switched off', '已关闭'],
  unfinished: ['Not finished', '未完成'],
  failed: ['Failed', '未通过'],
  broken: ['Cannot run', '无法运行'],
  alert: ['Loop: {state}', '循环：{state}'],

  // The pill
  pause: ['Pause loop', '暂停循环'],
  resume: ['Resume', '继续'],
  stop: ['Stop loop', '停止循环'],
  edit: ['Edit loop', '编辑循环'],
  next: ['Run now', '立即运行'],
  again: ['Run again', '再次运行'],
  dismiss: ['Dismiss', '关闭'],
  raise: ['Raise the budget and resume', '提高预算并继续'],
  fix: ['Edit', '修改'],
  save: ['Save', '保存'],
  cancel: ['Cancel', '取消'],
  progress: ['Rounds finished', '已完成轮数'],
  spent: ['{amount} tokens', '{amount} token'],
  charged: ['Cost {amount}', '费用 {amount}'],
  human: ['Started by you', '由你发起'],
  model: ['Started by the model', '由模型发起'],
  missing: ['This host has no /loop command.', '当前 dsh 没有 /loop 命令。'],
  prompt: ['Prompt', '提示词'],
  none: ['none', '无'],
  rounds: ['Rounds', '轮数'],
  everyMs: ['Every', '间隔'],
  forMs: ['Time budget', '时间预算'],
  maxTokens: ['Token budget', 'Token 预算'],
  maxCost: ['Cost budget', '费用预算'],
  timeoutMs: ['Round timeout', '每轮时限'],
  until: ['Check', '检查'],

  // The transcript
  round: ['Round {round}', '第 {round} 轮'],
  continue: ['Asked the model to continue', '已要求模型续写'],
  output: ['Sent the output of the check', '已发送检查输出'],
  copy: ['Sent the prompt again', '已重发提示词'],
  memo: ['Dropped earlier rounds from context', '已从上下文移除之前的轮次'],
  wake: ['Woke the session', '已唤醒会话'],
  part: ['part {part}', '第 {part} 部分'],
  reuse: ['Edit this line', '放回输入框'],
  use: ['Put in the composer', '填入输入框'],

  // The report
  number: ['Round', '轮次'],
  outcome: ['Outcome', '结果'],
  time: ['Time', '用时'],
  tokens: ['Tokens', 'Token'],
  tools: ['Tool calls', '工具调用'],
  files: ['Files changed', '改动文件'],
  reply: ['Reply', '回复'],
  chart: ['{name} by round, at most {most}', '每轮{name}，最高 {most}'],

  // Settings
  intro: ['Empty a field to get its default back.', '清空一项即恢复默认值。'],
  saved: ['Saved', '已保存'],
  unavailable: ['Settings cannot be changed from this browser.', '无法在此浏览器中修改设置。'],
  'set.enabled': ['Allow loops|Switching this off ends live loops.', '允许循环|关闭后会结束进行中的循环。'],
  'set.tools': ['Model tools|The model can start, pace and finish loops.', '模型工具|模型可以发起、安排和结束循环。'],
  'set.defaultRounds': ['Default rounds|The cap for a loop with no count.', '默认轮数|未指定轮数时的上限。'],
  'set.stallRounds': [
    'Stall guard|Pause after this many rounds with no progress. 0 is off.',
    '停滞保护|连续多少轮无进展后暂停，0 为关闭。',
  ],
  'set.maxContinuations': [
    'Continuations|How often a cut-off answer is continued.',
    '续写次数|被截断的回答最多续写几次。',
  ],
  'set.repeatLimit': [
    'Repeat limit|Step in after this many identical tool calls. 0 is off.',
    '重复上限|相同工具调用多少次后介入，0 为关闭。',
  ],
  'set.checkTimeoutSeconds': ['Check timeout|Seconds for an --until command.', '检查时限|--until 命令可运行的秒数。'],
  'set.fallback.models': [
    'Fallback models|provider/model names, tried in order when the provider fails.',
    '备用模型|提供方出错时依次尝试的 provider/model。',
  ],
  'set.prices': [
    'Prices|For a million tokens. --max-cost needs them.',
    '价格|每百万 token 的价格，供 --max-cost 使用。',
  ],
  'set.notify': [
    'Notify me|In this browser, when a loop ends or needs you.',
    '通知我|循环结束或需要你时，由此浏览器通知。',
  ],
  denied: ['The browser does not allow notifications here.', '浏览器不允许此页面发送通知。'],
  policy: ['Retries of {provider}', '{provider} 的重试'],
  'set.mode': ['Retry without limit|Every failed request, in any session.', '无限重试|适用于所有会话的任何失败请求。'],
  'set.maxRetries': ['Retries|Before the loop waits or falls back.', '重试次数|用完后循环才等待或换模型。'],
  'set.initialDelayMs': ['First delay|In milliseconds.', '首次延迟|单位为毫秒。'],
  'set.maxDelayMs': ['Longest delay|In milliseconds.', '最长延迟|单位为毫秒。'],
} as const satisfies Record<string, readonly [english: string, chinese: string]>

export type Word = keyof typeof WORDS
export type Speak = (key: Word | Key, params?: Params) => string

export const NAMESPACE = 'loop'

function column(index: 0 | 1): Record<string, string> {
  return Object.fromEntries(Object.entries(WORDS).map(([key, pair]) => [key, pair[index]]))
}

const chinese = chineseInOrder()
const zh = Object.fromEntries(Object.keys(en).map((key, index) => [key, chinese[index] ?? '']))

export const DICTIONARIES = { en: { ...en, ...column(0) }, zh: { ...zh, ...column(1) } }

/** Says an answer of the host half, which is always English, in the page's language. */
export function retell(t: Speak, answer: string): string {
  return t('language') === 'zh' ? translate(answer, t) : answer
}
