// Why a typed line cannot be read, in Chinese.
import type { lines as en } from '../en/lines.ts'

export const lines: Record<keyof typeof en, string> = {
  'line.write': '请写：',
  'line.write-one': '请选一种：',
  'line.literal': '若这些文字属于提示词，请在提示词前加 --。',
  'line.size': '提示词超过 100 KB。请把细节写入文件，并在提示词中指明。',

  'line.count': '“{words}”不是轮数或间隔。请用整数（0 为不限）或 5m 这样的时长。',
  'line.range': '“{words}”不在 1 秒到 31 天之间。',
  'line.vague': '“{words}”不够确切。请给出轮数（如 10）、间隔（如 5m）或时限（如 --for 8h）。',
  'line.calendar':
    '“{words}”按钟点或日期计时，而循环不是：它立即开始，按间隔（如 1d）重复，到时限（如 --for 8h）停止。定时执行请用自动化任务；需要预算或检查时，请用 cron 调用 dsh headless。',
  'line.leftover':
    '“{words}”可能是对循环的要求，但这种写法无法照办。请在开头写轮数（如 10）、间隔（如 5m）或选项（如 --for 8h、--max-rounds 10）；/loop help 列出了所有选项。',
  'line.two-readings': '“{words}”可能是对循环的要求，也可能是提示词的一部分。',
  'line.twice': '{option} 出现了两次，第二次是“{words}”。请只留一个。',
  'line.either': '{option} 和 {other} 不能同时使用。请只留一个。',
  'line.skill': '“{words}”只会作为文字发给模型。技能应写作 /名称，多个技能用 && 连接。',

  'line.option': '没有选项“{words}”。/loop help 列出全部选项。',
  'line.late-option': '“{words}”在提示词之后，选项应写在前面。',
  'line.no-value': '{option} 需要一个值，例如 {option} {sample}。',
  'line.value': '{option} 不接受“{words}”。它的值形如 {sample}。',
  'line.flag': '{option} 不带值。',
  'line.quote': '{option} 的引号不成对。值中的引号请写作 \\"。',
  'line.unquoted': '不清楚命令在“{words}”之后何处结束。请给整条命令加引号，例如 {option} {sample}。',
  'line.file-and-prompt': '提示词和 --file 不能同时使用。',
  'line.no-promise':
    '没有与 {words} 对应的选项。不指定轮数时，模型完成后自行结束循环；加上 --until "<命令>" 则由该命令决定。',
  'line.no-session-option': '没有与 {words} 对应的选项。循环沿用所在会话的模型、目录和权限。',
  'line.no-prompt-option': '没有与 {words} 对应的选项。请把提示词写在所有选项之后。',
  'line.no-delay': '没有与 {words} 对应的选项。最接近的是 --every，它从一轮开始计到下一轮开始。',
  'line.front-matter':
    '{file} 开头的元数据设置了 {names}。模型可以改写任务文件，因此其中不能设置选项。请从文件中删去，改写在 /loop 命令里。',

  'line.verb': '“{words}”不是有效的子命令。最接近的是 /loop {usage}。',
  'line.lone-word': '没有子命令“{words}”，而单个词只有写在轮数或 -- 之后才算提示词。/loop help 列出全部子命令。',
  'line.setting': '没有设置项“{words}”。最接近的是 {nearest}；/loop config 列出全部。',
}
