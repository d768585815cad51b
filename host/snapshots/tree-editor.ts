// Makes git trees in memory. An edit leaves its tree as it was, and shares with it all that did not change.
import { git } from './git.ts'
import { fieldsOf, parentOf, type RawPath, toBytes } from './names.ts'
import type { PackObject } from './pack.ts'
import type { Store } from './store.ts'
import { objectId } from './versions.ts'

export const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904'
const TREE_MODE = '40000'

export interface Leaf {
  mode: string
  id: string
}

/** A folder's name ends in a slash, which is also how git sorts it. */
export interface Tree extends Leaf {
  children: Map<string, Leaf | Tree>
}

/** With no leaf, the path is deleted. */
export type Placing = [path: RawPath, leaf?: Leaf]

export function emptyTree(id = EMPTY_TREE): Tree {
  return { mode: TREE_MODE, id, children: new Map() }
}

export function subtree({ children }: Tree, name: string): Tree {
  const child = children.get(`${name}/`)
  return child !== undefined && 'children' in child ? child : emptyTree()
}

export async function readTree(store: Store, id: string): Promise<Tree> {
  const root = emptyTree(id)
  const folders = new Map([['', root]])
  for (const row of id === EMPTY_TREE ? [] : fieldsOf(await git(store, ['ls-tree', '-r', '-t', '-z', id]))) {
    const [, mode = '', type, childId = '', path = ''] = /^(\d+) (\w+) (\w+)\t(.+)$/s.exec(row) ?? []
    const [siblings, name] = [folders.get(parentOf(path))?.children, path.slice(path.lastIndexOf('/') + 1)]
    if (type === 'tree') {
      const folder = emptyTree(childId)
      folders.set(path, folder)
      siblings?.set(`${name}/`, folder)
    } else siblings?.set(name, { mode, id: childId })
  }
  return root
}

/** A file and a folder take each other's place, and an empty folder goes. Adds the new trees to `made`. */
export function editTree(tree: Tree, placings: Placing[], made: PackObject[]): Tree {
  const children = new Map(tree.children)
  const inner = new Map<string, Placing[]>()
  for (const [path, leaf] of placings) {
    const slash = path.indexOf('/')
    if (slash >= 0) {
      const name = path.slice(0, slash)
      if (!inner.has(name)) inner.set(name, [])
      inner.get(name)?.push([path.slice(slash + 1), leaf])
    } else if (leaf === undefined) children.delete(path)
    else {
      children.set(path, leaf)
      children.delete(`${path}/`)
    }
  }
  for (const [name, within] of inner) {
    const folder = editTree(subtree({ ...tree, children }, name), within, made)
    if (folder.children.size === 0) children.delete(`${name}/`)
    else {
      children.set(`${name}/`, folder)
      children.delete(name)
    }
  }
  const data = encodeTree(children)
  const id = objectId('tree', data)
  made.push({ id, data, isTree: true })
  return { mode: TREE_MODE, id, children }
}

function encodeTree(children: Tree['children']): Buffer {
  const rows = [...children]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([name, { mode, id }]) => `${mode} ${name.replace('/', '')}\0${Buffer.from(id, 'hex').toString('latin1')}`)
  return toBytes(rows.join(''))
}
