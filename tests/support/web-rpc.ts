// The wire format of the web host's HTTP API.

/** The line that `dsh web` prints once it is listening. */
export const URL_LINE = /dsh web: (http:\/\/[\d.]+:\d+)/

type Outcome<T> = { ok: true; value: T } | { ok: false; error: { code: string; message: string } }

export async function callHost<T>(url: string, method: string, payload: object): Promise<T> {
  const response = await fetch(`${url}/api/${method}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload }),
  })
  if (!response.ok) throw new Error(`${method}: HTTP ${response.status} ${await response.text()}`)
  const { result } = (await response.json()) as { result: Outcome<T> }
  if (!result.ok) throw new Error(`${method}: ${result.error.code}: ${result.error.message}`)
  return result.value
}
