import { formatScope, type TableView } from '../../report/table-report.ts';
import { getActorKey } from './report.ts';
import type { Impact } from './types.ts';

/** Mermaid reads markdown, HTML, icons and directives inside a label, so all but plain characters become entity codes. */
const quoteLabel = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} .,()/_:-]|:(?![ \d])|(?<![\p{L}\p{N}])_/gu, (character) => `#${character.codePointAt(0)};`)}"`;

/** A flowchart in the direction of the data. Node ids are counters, so no name can be read as syntax. */
export function renderMermaid(impact: Impact, { headline, notes }: TableView): string {
  const { subject, direction, assets, actors, flows, gaps } = impact;
  const assetIds = new Map([subject, ...assets.map(({ name }) => name)].map((name, index) => [name, `t${index}`]));
  const distinctActors = new Map(actors.map((actor) => [getActorKey(actor), actor]));
  const actorIds = new Map(Array.from(distinctActors.keys(), (key, index) => [key, `a${index}`]));
  const caption = [headline, formatScope(impact), ...notes, ...gaps.map(({ reason }) => reason.replaceAll('_', ' '))];
  const lines = [
    `caption[${quoteLabel(caption.map((sentence) => sentence.replace(/\.$/, '')).join('. '))}]`,
    ...Array.from(assetIds, ([name, id]) => `${id}[${quoteLabel(name)}]`),
    ...Array.from(
      distinctActors,
      ([key, { kind, name }]) => `${actorIds.get(key)}([${quoteLabel(`${kind} ${name}`)}])`,
    ),
    ...flows.map(({ from, to }) => `${assetIds.get(from)} --> ${assetIds.get(to)}`),
    ...actors.map((actor) => {
      const ends = [assetIds.get(actor.asset), actorIds.get(getActorKey(actor))];
      return (direction === 'downstream' ? ends : ends.reverse()).join(' -.-> ');
    }),
    'style t0 stroke-width:3px',
    'style caption fill:none,stroke:none',
  ];
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join('')}`;
}
