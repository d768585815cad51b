// The settings page: every loop setting, notifications, and the retry policy of the provider in use.
import { type ReactElement, useEffect, useState, useSyncExternalStore } from 'react'
import { NAMESPACE } from '../../core/command/rpc.ts'
import { SETTING_KEYS, type SettingKey } from '../../core/command/settings.ts'
import { Objection } from '../host/calls.ts'
import { notifies, setNotifies } from '../sessions/alerts.ts'
import { Field, SecretField } from './field.tsx'
import type { Context, Provider, Section, SettingsMirror, Write } from '../host/types.ts'
import { t } from '../text/translate.ts'
import { Fallbacks, type Model, PriceTable } from './models.tsx'
import {
  modeWrite,
  type Prices,
  RETRY_NUMBERS,
  type RetryKey,
  retryNumber,
  retryWrites,
  settingWrites,
  valueAt,
} from './operations.ts'

interface SettingsPageProps {
  mirror: SettingsMirror
  /** Writes go to the host directly, since its forms drop the reason for a refusal. */
  remote: Context['remote']
}

export function SettingsPage({ mirror, remote }: SettingsPageProps): ReactElement {
  const { view } = useSyncExternalStore(
    (listener) => mirror.subscribe(listener),
    () => mirror.getSnapshot(),
  )
  const [providers, setProviders] = useState<Provider[]>([])
  const [models, setModels] = useState<Model[]>([])
  const [notify, setNotify] = useState(notifies)
  useEffect(() => {
    void mirror.ensure()
    // Without the list of providers the page only lacks the retry policy.
    void remote.llm.listConfigurableProviders().then((result) => result.ok && setProviders(result.value))
    void remote.session.modelCatalog().then((result) => {
      const groups = result.ok ? result.value.groups : []
      setModels(
        groups.flatMap((group) =>
          group.models.map(({ id, name }) => ({ route: `${group.id}/${id}`, name: `${name} (${group.name})` })),
        ),
      )
    })
  }, [remote, mirror])

  const sectionOf = (ns: string): Section | undefined => view?.namespaces.find((section) => section.ns === ns)
  const read = (ns: string, path: string[]): unknown => valueAt(sectionOf(ns)?.value, path)
  async function write(ns: string, ops: Write[]): Promise<void> {
    const result = await remote.settings.mutate(ns, ops, undefined)
    if (!result.ok) throw new Objection(t('refused.setting'), { cause: result.error })
    mirror.acceptView(result.value)
  }
  async function saveNotify(text: string): Promise<void> {
    if (!(await setNotifies(text === 'true'))) throw new Objection(t('denied'))
    setNotify(notifies())
  }

  function setting(key: SettingKey): ReactElement {
    const path = key.split('.')
    const value = read(NAMESPACE, path)
    const chosen = { models, save: (next: unknown) => write(NAMESPACE, [{ op: 'set', path, value: next }]) }
    if (key === 'fallback.models') return <Fallbacks key={key} value={value as string[]} {...chosen} />
    if (key === 'rescue') {
      const save = (on: string): Promise<void> => chosen.save(on === 'true' ? 'everywhere' : 'loops')
      return <Field key={key} name="rescue" value={value === 'everywhere'} save={save} />
    }
    if (key === 'prices') return <PriceTable key={key} value={value as Prices} {...chosen} />
    return (
      <Field
        key={key}
        name={key}
        value={typeof value === 'boolean' ? value : String(value ?? '')}
        save={async (text, label) => write(NAMESPACE, settingWrites(key, text, label))}
      />
    )
  }

  function retryPolicy({ displayName, settingsNs: ns, settingsPath }: Provider): ReactElement {
    const at = [...settingsPath, 'retryPolicy']
    const policy = read(ns, at)
    return (
      <>
        <h3>{t('policy', { provider: displayName })}</h3>
        <Field
          name="mode"
          value={valueAt(policy, ['mode']) === 'always'}
          save={(text) => write(ns, [modeWrite(at, text === 'true' ? 'always' : 'normal')])}
        />
        {(Object.keys(RETRY_NUMBERS) as RetryKey[]).map((key) => (
          <Field
            key={key}
            name={key}
            value={String(retryNumber(policy, key))}
            save={async (text, label) => write(ns, retryWrites(at, policy, key, text, label))}
          />
        ))}
      </>
    )
  }

  const writable = view?.writable === true && read(NAMESPACE, []) !== undefined
  const active = providers.find(({ provider }) => provider === read('agent-default-model', ['provider']))
  return (
    <div className="dl dl-settings">
      <h2>{t('loop')}</h2>
      <p>{t(writable ? 'intro' : 'unavailable')}</p>
      <Field name="notify" value={notify} save={saveNotify} />
      {writable && SETTING_KEYS.map(setting)}
      {writable && (
        <SecretField
          isSet={sectionOf(NAMESPACE)?.secrets?.some(({ set }) => set) === true}
          write={(ops) => write(NAMESPACE, ops)}
        />
      )}
      {view?.writable && active && retryPolicy(active)}
    </div>
  )
}
