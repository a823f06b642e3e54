import type { BundleResource } from '../model/bundle.ts';
import type { Span } from '../model/diagnostic.ts';
import type { Node } from '../project/yaml/node.ts';
import { getItemKey } from './resolve.ts';

/** Every non-empty scalar under `root`, by path. An item of one of `keyedLists` is indexed by its key. */
export function flattenSettings(
  root: Node,
  keyedLists: Readonly<Record<string, string>> = {},
): BundleResource['settings'] {
  const settings = new Map<string, { text: string; span: Span }>();
  function visitNode(node: Node, path: string): void {
    if (node.kind === 'text' && node.text !== '') settings.set(path, node);
    if (node.kind === 'map')
      for (const [key, { value }] of node.entries) visitNode(value, path ? `${path}.${key}` : key);
    if (node.kind !== 'list') return;
    const field = Object.hasOwn(keyedLists, path) ? keyedLists[path] : undefined;
    for (const [index, item] of node.items.entries())
      visitNode(item, `${path}[${field ? getItemKey(item, field) : index}]`);
  }
  visitNode(root, '');
  return settings;
}
