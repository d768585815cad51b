// Finds the phrase forms in a line.
import type { Request } from '../options.ts'
import { CHINESE_FORMS } from './forms/chinese.ts'
import { ENGLISH_FORMS } from './forms/english.ts'
import type { Form, Trouble } from './forms/form.ts'
import { condense } from './spoken.ts'
import { REACH, type Span, type Typed } from './typed.ts'

export interface Phrase extends Span {
  meaning: Request | Trouble
  trust: Form['trust']
}

const r = String.raw

/** Chinese needs no space between words. */
const OPENS = r`(?:(?<=^|[\s,;:(。、]|\p{sc=Han})|(?=\p{sc=Han}))`
const CLOSES = r`(?:(?<=\p{sc=Han})|(?=$|[\s;)。、]|[,:](?!\d)|[.!?](?:\s|$)|\p{sc=Han}))`

const FRAMES = {
  start: (pattern: string) => r`^(?:please,? |\()?(?:${pattern})${CLOSES}`,
  end: (pattern: string) => r`${OPENS}\(?(?:${pattern})\)?$`,
  inside: (pattern: string) => `${OPENS}(?:${pattern})${CLOSES}`,
}

type Place = keyof typeof FRAMES

function compile(forms: readonly Form[]): Record<Place, (readonly [RegExp, Form])[]> {
  const at = (place: Place): (readonly [RegExp, Form])[] =>
    forms.filter((form) => form.at.includes(place)).map((form) => [new RegExp(FRAMES[place](form.pattern), 'du'), form])
  return { start: at('start'), end: at('end'), inside: at('inside') }
}

const english = compile(ENGLISH_FORMS)
const chinese = compile(CHINESE_FORMS)

/** The longest phrase in `text`, which stands at `offset` in its line. Of two that are as long, the earlier row. */
function longest(place: Place, text: string, offset: number): Phrase | undefined {
  const { seen, placeOf } = condense(text)
  const forms = /\p{sc=Han}/u.test(text) ? [...english[place], ...chinese[place]] : english[place]
  const found = forms.flatMap(([pattern, { means, trust }]) => {
    const [whole, ...groups] = pattern.exec(seen)?.indices ?? []
    if (whole === undefined) return []
    const meaning = means(
      ...groups.map(([from, to] = [0, 0]) => text.slice(placeOf(from), placeOf(to)).replace(/\s+/g, ' ')),
    )
    return meaning === undefined
      ? []
      : { from: offset + placeOf(whole[0]), to: offset + placeOf(whole[1]), meaning, trust }
  })
  return found.toSorted((a, b) => b.to - b.from - (a.to - a.from))[0]
}

export function phraseAtStart(line: Typed, from: number): Phrase | undefined {
  return longest('start', line.after(from), from)
}

/** A phrase that closes `span`. */
export function phraseAtEnd(line: Typed, span: Span): Phrase | undefined {
  const { from, to } = line.withoutSignOff(span)
  return longest('end', line.before(to, from), Math.max(to - REACH, from))
}

/** A phrase near the start of `span`. */
export function phraseInside(line: Typed, { from, to }: Span): Phrase | undefined {
  return longest('inside', line.after(from, to), from)
}

export function isTrouble(meaning: Phrase['meaning']): meaning is Trouble {
  return 'trouble' in meaning
}
