// What the plugin says about a loop that nobody is looking at, in English.

export const away = {
  'plan.watch': 'only when `{command}` shows a change',
  'why.watch': 'It is waiting for the watched command to show a change. /loop next runs a round now.',
  'why.watch-broken': 'The watched command cannot run. Fix it or /loop edit --watch "<command>", then /loop resume.',
  'watch.timed-out':
    'The watched command timed out. It still runs at each tick, and a round starts once it finishes in time.',
  'watch.flooded':
    'The watched command prints so much that only the end is compared. /loop edit --watch can give it a narrower one.',
  'watch.restless':
    'The watched command differs at every tick, so rounds are spaced further apart until it holds still. If it prints a counter, take that out with /loop edit --watch.',
  'why.question': 'The model has asked you a question. Answer it in the chat.',
  'why.approval': 'The model needs your approval. Give or refuse it in the chat.',
  'why.approvals':
    'The work needs approvals that nobody is here to give, and its rounds changed nothing. Allow more in the session, or /loop edit the prompt, then /loop resume.',
  'status.refused': 'Approvals refused because nobody could be asked: {count}.',
  'config.secret':
    'notifyCommand is set on the settings page or in cordis.patch.yml, since the host logs and uploads what is typed here. If this line held a secret, replace that secret.',
  'no.held':
    'Another dsh process has session {session} open, with the latest loop of this directory. Act on it there, or close that process.',
  'no.preset':
    'The loop in session {session} was started in the web app, with tools that a headless run lacks. Run it there.',
}
