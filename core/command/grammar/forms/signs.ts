// Words that may be meant for the loop, although no form says what they come to.
import { USABLE_NAMES } from '../foreign.ts'
import { LENGTH, WHOLE } from '../spoken.ts'
import { COUNT, MOMENT } from './chinese.ts'
import { CLOCK, DATE } from './english.ts'

const r = String.raw

const PERIOD =
  '(?:sec|second|min|minute|hr|hour|day|night|morning|afternoon|evening|week|weekday|weekend|fortnight|month)s?'

/** What stands between a preposition and its time, or between a word for a limit and its figure. */
const SMALL_WORD = r`(?:the|an?|of|at|to|for|after|than|more|over|past|about|up|is|this|next|top|rest|end|start|whole|half|it)`
const TIME_OF_DAY = '(?:dawn|sunrise|sunset|breakfast|lunch(?:time)?|dinner|bedtime|morning|eod)'
const LIMIT = `(?:stop|quit|give up|bail|limit|cap|max(?:imum)?|budget|spend|exceed|sleep|wait|pause|repeat|deadline|timebox)`
const LIMIT_ZH = '(?:预算|上限|最多|至多|限时|限制?|[别不]要?超过|控制在|花)'
const ROUND = '(?:rounds?|runs?|iterations?|pass(?:es)?|loops?|checks?|tries|attempts?|polls?)'

/** Each option of several words, such as `--max-rounds`, as `max rounds`, `max_rounds` or `maxrounds`. */
const LONG_NAMES = USABLE_NAMES.map((name) => name.slice('--'.length))
  .filter((name) => name.includes('-'))
  .map((name) => name.replaceAll('-', '[-_ ]?'))

/** Words that speak of when, how often or how many times. */
const SIGNS = [
  r`(?!(?:an?|other|${WHOLE}) second\b(?!$)|[45]\d\ds|十分(?!钟)|一)${LENGTH}`,
  CLOCK,
  DATE,
  r`(?:every|each|once (?:an?|per)|all|through|rest of) ?(?:\S+ ){0,2}${PERIOD}`,
  r`every (?:${WHOLE}['’]?|few|so)(?=$|[,:])`,
  r`(?:this|next|during the) ${PERIOD}|(?:half|quarter) (?:past|to) ${WHOLE}|(?<!(?:up\w+|bump|migrate|port|move|raise|lower|change|\w+crease|reduce) .*)(?:from|between) \d\d? ?(?:to|and|-) ?\d\d?(?=$|[,:])`,
  r`[$¥€£]\d+|\d[\d,.]* ?(?:[km万]|million)? ?个?(?:tokens?|dollars?|bucks|usd|euros?|美?元|块钱)|(?<= )-[a-z] \d+$|q\d+[smh]`,
  r`(?:${WHOLE}|(?:a )?(?:dozen|few|couple|handful|bunch|thousand)(?: of)?|several) ?(?:more )?(?:times|rounds?|iter(?:ation)?s?|loops|passes|tries|attempts|runs|cycles|turns|reps|strikes|x)`,
  r`(?:max|limit|count|times|repeats?|rounds|iter(?:ation)?s|interval|n) ?[:= ] ?\d+\S*|every ?[:=] ?\d+\S*`,
  r`(?!(?:by|for) the (?:hour|day|week|month))(?:on|at|by|for|until|till?|before|after|over|throughout|spend) (?:(?:${SMALL_WORD} ){1,5}${PERIOD}|${TIME_OF_DAY})(?! (?!${SMALL_WORD}\b)[a-z]+$)`,
  r`(?:until|till?|before) i(?:['’]m| am| get| come| wake)(?: back| up)?`,
  '(?:bi-?|semi-?)?(?:minutely|hourly|daily|nightly|weekly|fortnightly|monthly)|twice|thrice|overnight|periodically|on a (?:schedule|timer)|from time to time|now and then',
  r`^on the \d\d?(?:st|nd|rd|th)`,
  r`(?<=\D, | \()\d{1,3}(?=\)?$)`,
  `(?:${MOMENT}|下班|天亮|睡觉?|午饭|中午)[之以]?前`,
  `每[隔过]?个?(?:小时|钟头|分钟|天|日|晚|周|月|星期)|${MOMENT}|${COUNT}|[两三四五六七八几]{1,2}(?:[次遍轮]|回$)|一整[天晚夜]|一晚上|一个?小时|一天一|一周一|定期|整晚|通宵|天亮`,
]

/** Words that give the loop a rule, whatever the rest of the sentence says. */
const RULES = [
  // A clause that sets a limit and names nothing else that it could be for: "stop at 10 dollars", "预算20块".
  r`(?<=^|[,;.(\n] ?|\b(?:and|but|then) )(?:(?:don['’]?t|do not|never) )?${LIMIT}:?(?: ${SMALL_WORD}){0,3} [$¥€£]?${WHOLE}[\w.]*(?=(?: [a-z]+)?(?:$| ?[,;.:)\n]))`,
  r`(?<=^|[,;。( ])${LIMIT_ZH} ?(?:${WHOLE}|半)(?![\d.]* ?[行个字列条下点些])[^,;。]{0,8}(?=$|[,;。)])`,
  r`(?:${LENGTH}|${WHOLE})(?: \w+)? (?:between|per|after each) (?:the |each )?${ROUND}|每[轮次](?:之间|间隔|[等歇休]\S?) ?${LENGTH}`,
  r`(?:with|w/|take) (?:an? )?${LENGTH} (?:interval|cadence|break|gap)|(?<=^|[,;。 ])${LENGTH}[之以]?内(?:搞定|完成|做完)`,
  // Rounds are the loop's own, unless the prompt says what to do in each.
  r`(?:${WHOLE}|unlimited|infinite|many) (?:rounds|iterations)|no (?:round|iteration) (?:limit|cap)|${WHOLE}轮[之以]?内|[不无]限轮|轮数`,
  r`(?:until|after|by) the \d+(?:st|nd|rd|th) ${ROUND}`,
  // So is what it costs.
  r`(?:costs?|spend(?:ing)?|budget|bill)(?: \w+){0,2} [$¥€£]\d[\d.]*\b|(?:花费|费用|成本)[^,;。]{0,4}${WHOLE} ?[块元]`,
  // An option without its dashes.
  r`(?<=^|[,;(\n] ?)(?:${LONG_NAMES.join('|')})(?: ?[:=] ?| (?=\d))\S+`,
  r`(?<=^|[,;(\n] ?)(?:dry[- ]?run|fresh context)(?: first| only)?(?=$|[,)])`,
  r`(?:fresh|clean|new|empty) context(?:(?= (?:for )?(?:each|every|per) )|(?<=(?:each|every) ${ROUND} [^,;.]*))|(?:clear|reset|compact)(?:ing)? (?:the )?context(?= (?:between|each|every|after) )|每[轮次]都?(?:清空|重置|压缩)上下文`,
  r`(?:never stop|non-?stop|without stopping)(?=$|[,.!])|(?:别|不要|永不)停(?=$|[,。!])(?!,?直到)`,
]

/** It sees condensed text. A match of one of the rules has the group `rule`. */
export const SIGN = new RegExp(
  r`(?<![\w./:#-])(?:(?<rule>${RULES.join('|')})|${SIGNS.join('|')})(?![\w/'’-]|\.\w)`,
  'gu',
)
