// The phrases that say how a loop should run, in English and in bare figures, a row each.
import { DAY, HOUR, MINUTE } from '../../../text/units.ts'
import { inRange, VALUES } from '../../values.ts'
import { COMPACT, LENGTH, ONE_UNIT, respellLength, SPELLED, WHOLE } from '../spoken.ts'
import {
  ANYWHERE,
  atMost,
  calendar,
  END,
  ENDS,
  every,
  type Form,
  lasting,
  rate,
  rounds,
  START,
  timed,
  type Trouble,
  vague,
} from './form.ts'

const r = String.raw

function misspelt(length: string): Trouble | undefined {
  const everyMs = VALUES.interval.read(respellLength(length) ?? '', false)
  return everyMs === undefined ? undefined : { trouble: 'count', instead: { everyMs } }
}

/** A cron line keeps to the clock, so even one with even steps is only near an interval. */
function cron(line: string): Trouble | undefined {
  if (!line.includes('*')) return undefined
  const [minutes, hours] = [/^\*(?:\/(\d+))?(?: \*){4}$/.exec(line), /^0 \*(?:\/(\d+))?(?: \*){3}$/.exec(line)]
  const everyMs = Number((minutes ?? hours)?.[1] ?? 1) * (minutes ? MINUTE : hours ? HOUR : 0)
  return { trouble: 'calendar', ...(inRange(everyMs) && { instead: { everyMs } }) }
}

function budget(key: 'maxTokens' | 'maxCost', kind: 'amount' | 'money'): Form['means'] {
  return (typed) => {
    const value = VALUES[kind].read(typed, false)
    return value === undefined ? vague() : { [key]: value }
  }
}

const ADVERBS: Record<string, number> = {
  hourly: HOUR,
  'half-hourly': HOUR / 2,
  daily: DAY,
  everyday: DAY,
  weekly: 7 * DAY,
}

const REPEAT = '(?:(?:and )?(?:repeat|loop|iterate)(?: this| it)? |(?:run|do) this )'
const EVERY = `(?:${REPEAT}|(?<=, ?|\\n)(?:checking|polling|repeating) )?(?:once )?(?:every|each)(?: single)?`
const TIMES = '(?:times?|rounds?|iterations?|loops|passes)'
const AT_MOST = '(?:at most|up to|no more than|max(?:imum)?(?: of)?:?|(?:and )?(?:stop|give up) after)'
/** "At most" after its number, and not before the next one. */
const CAP = ` (?:at most|max|tops)(?! ${WHOLE})`
const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day'
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?'
const DAYPART = '(?:morning|afternoon|evening|night)'
export const CLOCK = r`(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m\.?|\d\d?:\d\d|${WHOLE} o['’]?clock|noon|midnight)(?: (?:utc|gmt|[ecmp][sd]?t|cet|local time))?`
export const DATE = r`(?:tomorrow(?: ${DAYPART})?|tonight|(?:next |this )?${WEEKDAY}(?: ${DAYPART})?|${MONTH} \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? ${MONTH}|\d{4}-\d\d-\d\d)`
const DAYS = `(?:${WEEKDAY}|mon|tue|wed|thu|fri|sat|sun|weekday|weekend|(?:work|working|business) ?day|${DAYPART})`
/** A time after one of these words is when something happened, or is a value. */
const NOT_PAST = r`(?<!\b(?:\w+ed|broke|began|ran|went|made|sent|was|were|due|from|since|for|of|to|about) (?:\w+ ){0,2})`
const CRON_FIELD = r`(?:[\d*?][\d*,/#lw-]*|(?:mon|tue|wed|thu|fri|sat|sun)[a-z,-]*)`

export const ENGLISH_FORMS: readonly Form[] = [
  // A bare number or length. `404 errors`, `3 of the tests` and `3d viewer` may begin a sentence instead.
  {
    pattern: r`(\d{1,15})(?= (?:of |more |bit |errors?\b|(?:new|open|broken|flaky|failing|\w{3,}ed) \w+s\b|(?!(?:this|does|always|its|was|has|yes|\w+(?:ss|us|sis))\b)[a-z]{2,}s(?![\w.'/-])|[个条项处份种]))`,
    means: rounds,
    at: START,
    trust: 'weak',
  },
  // People count in round numbers once they pass 100, so any other is likely a status, a port or a year.
  { pattern: r`([45]00|\d{3,15}(?<![05]0))(?= [a-z])`, means: rounds, at: START, trust: 'weak' },
  { pattern: r`(?!1、)(\d{1,15})(?!\p{sc=Han}|[.)]\s)`, means: rounds, at: START, trust: 'sure' },
  { pattern: r`([23]d|${COMPACT}(?= (?:of|ago)\b))`, means: every, at: START, trust: 'weak' },
  { pattern: r`(${COMPACT})(?<!\p{sc=Han})`, means: every, at: START, trust: 'sure' },
  {
    pattern: r`((?!1 )\d+ (?:second|minute|hour|day|week)|\d+ [a-z])(?= [a-z])`,
    means: every,
    at: START,
    trust: 'ask',
  },
  { pattern: r`(?!an? |other|一)(${SPELLED})`, means: every, at: START, trust: 'weak' },
  { pattern: `(?:start|loop|interval:?) (${COMPACT})`, means: every, at: START, trust: 'weak' },
  {
    pattern: r`(?<!\b(?:to|of|than|under|over|below|is|at|by|the|last|past|within|from|about|in|after|and|or) |\p{sc=Han} ?)(?=\d\d?[smh]\b)(${COMPACT})`,
    means: every,
    at: END,
    trust: 'ask',
  },

  // Intervals
  { pattern: `${EVERY} (second|other second)`, means: every, at: END, trust: 'ask' },
  { pattern: `${EVERY} (${ONE_UNIT}(?: and a half)?|other ${ONE_UNIT})`, means: every, at: ANYWHERE, trust: 'weak' },
  { pattern: `${EVERY} ?(${LENGTH})`, means: every, at: ANYWHERE, trust: 'firm' },
  { pattern: `${REPEAT}?once (?:an?|per) (${ONE_UNIT})`, means: every, at: ANYWHERE, trust: 'firm' },
  { pattern: `(?:at|in|on|with) (?:an? )?(${LENGTH}) intervals?`, means: every, at: ANYWHERE, trust: 'firm' },
  { pattern: `(?:at|with) (?:an interval|intervals) of (${LENGTH})`, means: every, at: ANYWHERE, trust: 'firm' },
  { pattern: `(${LENGTH}) apart`, means: every, at: ENDS, trust: 'firm' },
  {
    pattern: r`(?<!\b(?:the|an?|our|my|its|to) )${REPEAT}?(?:on an? )?(${Object.keys(ADVERBS).join('|')})(?: basis)?`,
    means: (adverb) => timed('everyMs', ADVERBS[adverb]),
    at: ANYWHERE,
    trust: 'weak',
  },
  {
    pattern: `(twice|thrice|${WHOLE})(?: times|x)? (?:an?|per|every|each) (${ONE_UNIT})`,
    means: rate,
    at: ENDS,
    trust: 'ask',
  },
  {
    pattern: 'twice (hourly|daily|weekly)',
    means: (adverb) => timed('everyMs', (ADVERBS[adverb] ?? 0) / 2),
    at: ENDS,
    trust: 'ask',
  },
  { pattern: `(?:evry|evey|ever|eveyr|evrey|everry|evert) (${LENGTH})`, means: every, at: ENDS, trust: 'ask' },
  { pattern: r`${EVERY} (\d[\d.,]* ?[a-z]+\d*)`, means: misspelt, at: ENDS, trust: 'firm' },
  { pattern: r`(\d+ [a-z]{5,})`, means: misspelt, at: START, trust: 'weak' },

  // Counts
  { pattern: r`(\d{1,15}) ?[x×]`, means: rounds, at: START, trust: 'firm' },
  { pattern: r`(?<!\b(?:by|to|least|about|it|up) )(\d{1,15})[x×]`, means: rounds, at: END, trust: 'ask' },
  { pattern: r`${REPEAT}?[x×] ?(?!(?:11|32|64|86|264|265|509)\b)(\d{1,15})`, means: rounds, at: ENDS, trust: 'weak' },
  {
    pattern: `${REPEAT}?(?:for |exactly )?(${WHOLE})(?: more)? ${TIMES}(?: in a row| in total| over)?`,
    means: rounds,
    at: ENDS,
    trust: 'firm',
  },
  { pattern: `(?:run|do|go)(?: it)? (?:for )?(${WHOLE}) ${TIMES}`, means: rounds, at: START, trust: 'weak' },
  { pattern: `(?:(?:run|do) )?(${WHOLE}) ${TIMES} of`, means: rounds, at: START, trust: 'ask' },
  { pattern: r`${REPEAT}(\d{1,15})x?`, means: rounds, at: START, trust: 'weak' },
  { pattern: r`(?<=, ?|\n)${REPEAT}(\d{1,15})x`, means: rounds, at: END, trust: 'firm' },
  { pattern: `(?<!(?:at|than) )${REPEAT}?(?:just )?(once|twice|thrice)`, means: rounds, at: END, trust: 'firm' },
  { pattern: '(?:just )?(once(?=[,:])|twice|thrice)', means: rounds, at: START, trust: 'weak' },
  {
    pattern: `${REPEAT}?(?:for |in |with )?(?:an? )?${AT_MOST} (${WHOLE}) (?:${TIMES}|tries|attempts|runs)`,
    means: atMost,
    at: ENDS,
    trust: 'firm',
  },
  {
    pattern: `(${WHOLE}) (?:${TIMES}|tries|attempts|runs)${CAP}`,
    means: atMost,
    at: ENDS,
    trust: 'firm',
  },
  { pattern: r`max:? (\d{1,15})`, means: atMost, at: ENDS, trust: 'ask' },
  {
    pattern: `${REPEAT}?(?:forever|indefinitely|endlessly)|∞|无限循环|无限次`,
    means: () => ({ rounds: 0 }),
    at: ENDS,
    trust: 'ask',
  },

  // Budgets
  {
    pattern: `${REPEAT}?(?:for(?: ${AT_MOST}| about)?|(?:and )?stop after) (${LENGTH})(?:${CAP}| straight)?`,
    means: lasting,
    at: ENDS,
    trust: 'firm',
  },
  { pattern: `(?:for|over) the next (${LENGTH}|${ONE_UNIT})`, means: lasting, at: ENDS, trust: 'firm' },
  {
    pattern: `(?:spend|(?:work|run|keep going|keep working) for)(?: ${AT_MOST}| the next)? (${LENGTH})`,
    means: lasting,
    at: START,
    trust: 'ask',
  },
  { pattern: `(${LENGTH})${CAP}`, means: lasting, at: ENDS, trust: 'ask' },
  { pattern: `${AT_MOST} (${LENGTH})`, means: lasting, at: ENDS, trust: 'ask' },
  {
    pattern: r`(?:${AT_MOST}|within|budget(?: of)?:?|最多|不超过|预算) ?(\d[\d.,]* ?[km万]?) ?个? ?tokens?`,
    means: budget('maxTokens', 'amount'),
    at: ENDS,
    trust: 'ask',
  },
  {
    pattern: r`(?:(?:spend )?${AT_MOST}|budget(?: of)?:?|最多花?|不超过|预算) ?([$¥€£]\d+(?:\.\d+)?|\d+(?:\.\d+)? ?(?:dollars?|usd|美?元))`,
    means: budget('maxCost', 'money'),
    at: ENDS,
    trust: 'ask',
  },

  // The clock and the calendar
  { pattern: `(?:cron:? )?["'“]?(${CRON_FIELD}(?: ${CRON_FIELD}){4,6})["'”]?`, means: cron, at: START, trust: 'sure' },
  { pattern: '@(?:hourly|daily|midnight|weekly|monthly|yearly|reboot)', means: calendar, at: START, trust: 'sure' },
  {
    pattern: r`(?:on|at) the (?:\S+ ){1,2}of (?:every|each|the) (?:hour|day|week|month)`,
    means: calendar,
    at: ANYWHERE,
    trust: 'firm',
  },
  { pattern: `@every (${LENGTH})`, means: every, at: START, trust: 'sure' },
  {
    pattern: `${EVERY} (?:other |first |last )?(?:${DAYS}|month|quarter|year|${CLOCK})(?: ${DAYPART})?`,
    means: calendar,
    at: ANYWHERE,
    trust: 'weak',
  },
  {
    pattern: r`(?:${EVERY} (?:${ONE_UNIT}|${DAYS}|${LENGTH})|hourly|daily|weekly),? (?:at (?:${CLOCK}|:?\d\d?)|${CLOCK}|on the (?:half )?hour|(?:on )?${WEEKDAY}s?)`,
    means: calendar,
    at: ANYWHERE,
    trust: 'sure',
  },
  {
    pattern: `(?:on )?(?:${WEEKDAY}|weekday|weekend)s|(?:(?:on|in the) |^)${DAYPART}s|nightly|monthly|quarterly|yearly|biweekly`,
    means: calendar,
    at: ENDS,
    trust: 'weak',
  },
  {
    pattern: `(?:until|till|til) (?:the )?(?:${CLOCK}|${DATE}|${DAYPART}|end of (?:the )?day|eod)`,
    means: calendar,
    at: ENDS,
    trust: 'firm',
  },
  { pattern: r`(?:until|till|at) \d\d?(?=[,:]|$)(?<!look at \d+)`, means: calendar, at: START, trust: 'firm' },
  {
    pattern: `${NOT_PAST}(?:(?:starting|beginning) )?(?:(?:at|by|before|after) ${CLOCK}|(?:on|by|starting) ${DATE}|tomorrow(?: ${DAYPART})?|tonight|next ${WEEKDAY})`,
    means: calendar,
    at: ANYWHERE,
    trust: 'weak',
  },
  { pattern: `${CLOCK}|(?:${DATE}|today) (?:at )?${CLOCK}`, means: calendar, at: START, trust: 'weak' },
  {
    pattern: r`${NOT_PAST}(?:from|between) (?:${CLOCK}|\d\d?) ?(?:to|and|-) ?${CLOCK}|during (?:business|work|working|office) hours`,
    means: calendar,
    at: ENDS,
    trust: 'firm',
  },
  { pattern: `(?:starting )?(?:in|after) ${LENGTH}`, means: calendar, at: START, trust: 'weak' },
  {
    pattern: r`(?:starting in|(?<=\b(?:me|again|back|it) )in) ${LENGTH}|${LENGTH} from now`,
    means: calendar,
    at: ANYWHERE,
    trust: 'firm',
  },

  // Too loose to follow
  {
    pattern: r`${EVERY} (?:(?:few|several|couple(?: of)?|${WHOLE} ?(?:-|–|to|or) ?${WHOLE}) ?(?:${ONE_UNIT}s?|[smh])|${LENGTH} or so|so often|now and (?:then|again)|once in a while)`,
    means: vague,
    at: ANYWHERE,
    trust: 'firm',
  },
  { pattern: r`${EVERY} \d+(?=$|[,:]| (?:check|look|run)\b)`, means: vague, at: ENDS, trust: 'firm' },
  {
    pattern: `${REPEAT}?(?:(?:a few|several|many|multiple|a couple(?: of)?|${WHOLE} ?(?:-|–|to|or) ?${WHOLE}) ${TIMES}|for (?:a while|(?:a few|several|a couple(?: of)?) ${ONE_UNIT}s))`,
    means: vague,
    at: ENDS,
    trust: 'firm',
  },
  {
    pattern: `${NOT_PAST}(?:periodically|regularly|occasionally|overnight|all (?:night|day|weekend)(?: long)?)`,
    means: vague,
    at: ENDS,
    trust: 'weak',
  },
]
