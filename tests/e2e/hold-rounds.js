// A host plugin for tests: while HOLD_ROUNDS is set, other work takes the idle agent just as a round is queued.
export function apply(ctx) {
  if (!process.env.HOLD_ROUNDS) return
  ctx.on('agent/inbox/inserted', ({ agent }) => {
    void agent.runMaintenance((signal) => new Promise((resolve) => signal.addEventListener('abort', resolve)))
  })
}
