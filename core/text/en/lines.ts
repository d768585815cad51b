// Why a typed line cannot be read, in English.

export const lines = {
  'line.write': 'Write:',
  'line.write-one': 'Write one of these:',
  'line.literal': 'If the words belong to the prompt, put -- before the prompt.',
  'line.size': 'The prompt is over the limit of 100 KB. Put the details in a file and name that file in the prompt.',

  'line.count':
    '"{words}" is not a round count or an interval. Use a whole number (0 for no limit) or a time such as 5m.',
  'line.range': '"{words}" is outside the range of 1 second to 31 days.',
  'line.vague':
    '"{words}" is not exact. Give a count such as 10, an interval such as 5m, or a time limit such as --for 8h.',
  'line.calendar':
    '"{words}" goes by the clock or the calendar, and a loop does not: it starts now, repeats at an interval such as 1d, and stops after a time such as --for 8h. For set times use Automation tasks, or cron with dsh headless if you need a budget or a check.',
  'line.leftover':
    '"{words}" may be meant for the loop, which cannot follow it as it stands. Begin with a count such as 10, an interval such as 5m, or an option such as --for 8h or --max-rounds 10; /loop help lists them.',
  'line.two-readings': '"{words}" could be meant for the loop or be part of the prompt.',
  'line.twice': '{option} is given twice, the second time as "{words}". Keep one.',
  'line.either': '{option} and {other} cannot be used together. Keep one.',
  'line.skill': '"{words}" would reach the model as text. A skill is written /name, and several are joined by &&.',

  'line.option': '"{words}" is not an option. /loop help lists them.',
  'line.late-option': '"{words}" stands after the prompt, and options go before it.',
  'line.no-value': '{option} needs a value, as in {option} {sample}.',
  'line.value': '{option} cannot take "{words}". It takes a value such as {sample}.',
  'line.flag': '{option} takes no value.',
  'line.quote': 'The quotes around the value of {option} do not pair up. Write a quote inside it as \\".',
  'line.unquoted':
    'It is not clear where the command ends after "{words}". Put all of it in quotes, as in {option} {sample}.',
  'line.file-and-prompt': 'A loop takes a prompt or --file, not both.',
  'line.no-promise':
    'There is no equivalent of {words}. With no count, the model ends the loop when it is done; with --until "<command>", the command decides.',
  'line.no-session-option':
    "There is no equivalent of {words}. A loop uses its session's model, directory and permissions.",
  'line.no-prompt-option': 'There is no equivalent of {words}. Write the prompt last, after the options.',
  'line.no-delay':
    'There is no equivalent of {words}. The nearest is --every, which runs from the start of one round to the start of the next.',
  'line.front-matter':
    'The front matter of {file} sets {names}, and a task file cannot set options, since the model can write to it. Remove them there, and give them on the /loop line.',

  'line.verb': '"{words}" is not a verb as it stands. The nearest is /loop {usage}.',
  'line.lone-word':
    '"{words}" is not a verb, and one word is taken as a prompt only after a count or --. /loop help lists the verbs.',
  'line.setting': '"{words}" is not a setting. The nearest is {nearest}; /loop config lists them all.',
} as const
