import { formatCount } from '../../model/format-value.ts';
import type { TableView } from '../../report/table-report.ts';
import { capitalize, filterPresent } from '../../report/wording/lists.ts';
import { formatTime } from '../../report/wording/scope.ts';
import type { Impact } from './types.ts';

export const getActorKey = ({ kind, id, name }: Impact['actors'][number]): string => `${kind}\0${id ?? name}`;

function formatHeadline({ subject, direction, assets, actors, status }: Impact): string {
  const about = `${capitalize(direction)} of ${subject}`;
  if (status !== 'found') return `${about}: no lineage to show, which does not mean that there is nothing`;
  const counts = [...Map.groupBy(assets, ({ kind }) => kind)].map(([kind, kindAssets]) =>
    formatCount(kindAssets.length, kind),
  );
  const actorCount = formatCount(
    new Set(actors.map(getActorKey)).size,
    direction === 'downstream' ? 'reader' : 'writer',
  );
  return `${about}: at least these (${[...counts, actorCount].join(', ')})`;
}

/** One row an asset, and one for each reader or writer of each asset, nearest first. */
export function createImpactView(impact: Impact): TableView {
  const { subject, direction, assets, actors, cycle, cut_off, depth_limit } = impact;
  const rows = [
    ...assets.map(({ depth, kind, name, via, last_seen }) => ({
      depth,
      cells: [kind, name, via, formatTime(last_seen)],
    })),
    ...actors.map(({ depth, kind, name, id, asset, last_seen }) => ({
      depth,
      cells: [
        kind,
        id === null || id === name || id.endsWith(`/${name}`) ? (id ?? name) : `${name} (${id})`,
        asset,
        formatTime(last_seen),
      ],
    })),
  ];
  return {
    headline: formatHeadline(impact),
    rows: {
      columns: [
        { name: 'depth', kind: 'number' },
        { name: 'kind', kind: 'string' },
        { name: 'name', kind: 'string' },
        { name: direction === 'downstream' ? 'reads' : 'feeds', kind: 'string' },
        { name: 'last_seen', kind: 'timestamp' },
      ],
      rows: rows.sort((a, b) => a.depth - b.depth).map(({ depth, cells }) => [String(depth), ...cells]),
    },
    notes: filterPresent([
      cut_off && `More is recorded beyond depth ${depth_limit}: raise --depth, or leave it out.`,
      cycle && `There is a cycle: the flows lead back to ${subject}.`,
    ]),
  };
}
