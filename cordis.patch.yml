- insert:
    - id: loop
      name: dsh-loop

# The stock headless runner would send `/loop ...` to the model as text, so for such a task it stands aside and
# host/headless.ts runs in its place. It keeps a line that has flags of its own, and every line once a profile has
# turned the `loop` row off. Where no row has this id and name, the patch is skipped and so is our runner.
- id: headless-runner
  name: '@deepseek-ai/dsh-headless'
  disabled: !!js >-
    ((args, patches) =>
      Array.isArray(args) && /^(-- )?\s*\/loop(\s|$)/.test(args.join(' '))
      && (args[0] === '--' || !args.some((arg) => /^-/.test(arg)))
      && patches?.findLast?.((patch) => patch?.id === 'loop' && 'disabled' in patch)?.disabled !== true
    )(ctx.get('cmdlineArgs')?.get?.(), ctx[Symbol.for('cordis.entry')]?.parent?.tree?.config?.patches)
