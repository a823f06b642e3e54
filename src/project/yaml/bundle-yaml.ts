import type { Diagnostic, SourceText } from '../../model/diagnostic.ts';
import type { Node } from './node.ts';
import { parseYaml } from './parse.ts';
import { NULL } from './scalar.ts';
import type { YamlDialect } from './tree.ts';

/** As in the Databricks CLI, a key may have no value, and the last of two equal keys or merged maps wins. */
const BUNDLE_DIALECT: YamlDialect = {
  allowsDuplicateKeys: true,
  reversesMergeOrder: true,
  readScalar({ range: [start, end], source: text, type, tag }, near) {
    const span = start === end ? near : { file: near.file, start, end };
    const isNull = type === 'PLAIN' && !tag && (text === '' || NULL.test(text));
    return isNull ? { kind: 'null', span } : { kind: 'text', span, text };
  },
};

/** Parses a bundle file under lakegate's YAML limits. A file with no content is a null. */
export const parseBundleYaml = (file: SourceText, diagnostics: Diagnostic[]): Node =>
  parseYaml(file, diagnostics, BUNDLE_DIALECT) ?? { kind: 'null', span: { file, start: 0, end: 0 } };
