// What the plugin says about a loop that nobody is looking at, in Chinese.

export const away = {
  'plan.watch': '仅在 `{command}` 有变化时运行',
  'why.watch': '正在等待监视的命令出现变化。/loop next 立即运行一轮。',
  'why.watch-broken': '监视的命令无法运行。请修复它或用 /loop edit --watch "<命令>" 修改，然后 /loop resume。',
  'watch.timed-out': '监视的命令超时了。它仍会按间隔运行，按时完成后即开始下一轮。',
  'watch.flooded': '监视的命令输出过多，只比较末尾部分。可用 /loop edit --watch 换一个输出更少的命令。',
  'watch.restless':
    '监视的命令每次输出都不同，因此轮次间隔会逐渐拉长，直到输出稳定。如果它打印计数，请用 /loop edit --watch 去掉。',
  'why.question': '模型向你提了一个问题，请在对话中回答。',
  'why.approval': '模型需要你的批准，请在对话中同意或拒绝。',
  'why.approvals':
    '这项工作需要批准，但无人可以批准，各轮也没有任何改动。请放宽会话权限或用 /loop edit 修改提示词，然后 /loop resume。',
  'status.refused': '因无人可询问而被拒绝的批准：{count} 次。',
  'config.secret':
    'notifyCommand 只能在设置页或 cordis.patch.yml 中设置，因为 dsh 会记录并上传这里输入的内容。如果这一行含有密钥，请更换该密钥。',
  'no.held': '此目录最近的循环在会话 {session} 中，而另一个 dsh 进程正打开着它。请在那里操作，或关闭该进程。',
  'no.preset': '会话 {session} 的循环是在网页端启动的，headless 缺少它的工具。请在网页端运行。',
}
