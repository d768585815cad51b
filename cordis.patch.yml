- insert:
    - id: loop
      name: dsh-loop

# The stock headless runner would send `/loop ...` to the model as text, so for such a task it stands aside and
# host/headless.ts runs in its place. A line with flags of the runner's own stays with the runner. Where no row has
# this id and name, the patch is skipped and so is our runner.
- id: headless-runner
  name: '@deepseek-ai/dsh-headless'
  disabled: !!js >-
    ((args) => Array.isArray(args) && /^(-- )?\s*\/loop(\s|$)/.test(args.join(' '))
      && (args[0] === '--' || !args.some((arg) => /^-/.test(arg))))(ctx.get('cmdlineArgs')?.get?.())
