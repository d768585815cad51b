// Does one thing with the snapshots in a process of its own, on Node, and prints the answer.
import { Snapshots, tendStores } from '../../host/snapshots/index.ts'

const { options, job, reversal } = JSON.parse(process.argv[2])
const snapshots = new Snapshots(options)
const jobs = {
  take: () => snapshots.take(),
  probe: () => snapshots.probe(),
  tend: () => tendStores(options.root).then(() => 'tended'),
  restore: () => snapshots.restore('key', reversal),
  trial: () => snapshots.trial(reversal, async () => 'tried'),
}
console.log(JSON.stringify(await jobs[job]().catch(({ code }) => ({ code }))))
