// The settings that name models, which are chosen from the host's own: the fallbacks in order, and the prices.
import type { ReactElement } from 'react'
import { t } from '../text/translate.ts'
import { Button } from '../ui/controls.tsx'
import { useDraft } from '../ui/drafts.ts'
import { Row, useSaving } from './field.tsx'
import { PRICE_KINDS, type PriceDraft, type Prices, pricesOf, priceTexts } from './operations.ts'

export interface Model {
  /** `provider/model`. */
  route: string
  name: string
}

interface ModelsProps<Value> {
  value: Value
  models: Model[]
  save: (value: Value) => Promise<void>
}

interface PickerProps {
  label: string
  models: Model[]
  taken: string[]
  pick: (route: string) => void
}

function Picker({ label, models, taken, pick }: PickerProps): ReactElement {
  return (
    <select aria-label={label} value="" onChange={({ target }) => pick(target.value)}>
      <option value="">{label}</option>
      {models.map(({ route, name }) => (
        <option key={route} value={route} disabled={taken.includes(route)}>
          {name}
        </option>
      ))}
    </select>
  )
}

function nameOf(route: string, models: Model[]): string {
  return models.find((model) => model.route === route)?.name ?? route
}

export function Fallbacks({ value, models, save }: ModelsProps<string[]>): ReactElement {
  const { result, attempt } = useSaving()
  const change = (routes: string[]): void => attempt(() => save(routes))
  return (
    <Row name="fallback.models" result={result}>
      <Picker label={t('add.fallback')} models={models} taken={value} pick={(route) => change([...value, route])} />
      {value.length > 0 && (
        <ol>
          {value.map((route) => (
            <li key={route}>
              <span>{nameOf(route, models)}</span>
              {models.length > 0 && nameOf(route, models) === route && (
                <span className="dl-error">{t('no.model')}</span>
              )}
              <Button
                label={t('remove', { name: route })}
                icon="close"
                press={() => change(value.filter((other) => other !== route))}
              />
            </li>
          ))}
        </ol>
      )}
    </Row>
  )
}

export function PriceTable({ value, models, save }: ModelsProps<Prices>): ReactElement {
  const { result, attempt } = useSaving()
  const [draft, setDraft] = useDraft<PriceDraft>('prices')
  const table = draft ?? priceTexts(value)
  async function commit(): Promise<void> {
    await save(pricesOf(table))
    setDraft()
  }
  return (
    <Row name="prices" result={result} unsaved={draft !== undefined}>
      <Picker
        label={t('add.price')}
        models={models}
        taken={Object.keys(table)}
        pick={(route) => setDraft({ ...table, [route]: {} })}
      />
      {Object.keys(table).length > 0 && (
        <table aria-label={t('prices')}>
          <thead>
            <tr>
              <th>{t('price.model')}</th>
              {PRICE_KINDS.map((kind) => (
                <th key={kind}>{t(`price.${kind}`)}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {Object.entries(table).map(([route, texts]) => (
              <tr key={route}>
                <th scope="row">{nameOf(route, models)}</th>
                {PRICE_KINDS.map((kind) => (
                  <td key={kind}>
                    <input
                      aria-label={`${nameOf(route, models)}: ${t(`price.${kind}`)}`}
                      inputMode="decimal"
                      value={texts[kind] ?? ''}
                      placeholder={kind.startsWith('cache') ? texts.input : undefined}
                      onChange={({ target }) => setDraft({ ...table, [route]: { ...texts, [kind]: target.value } })}
                      onKeyDown={({ key }) => key === 'Enter' && attempt(commit)}
                    />
                  </td>
                ))}
                <td>
                  <Button
                    label={t('remove', { name: route })}
                    icon="close"
                    press={() =>
                      setDraft(Object.fromEntries(Object.entries(table).filter(([other]) => other !== route)))
                    }
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {draft && (
        <div className="dl-actions">
          <Button label={t('cancel')} press={() => setDraft()} />
          <Button label={t('save.prices')} variant="primary" press={() => attempt(commit)} />
        </div>
      )}
    </Row>
  )
}
