import { formatCount } from '../../model/format-value.ts';
import type { TableView } from '../../report/table-report.ts';
import { filterPresent } from '../../report/wording/lists.ts';
import { formatNoneRecorded, formatTime } from '../../report/wording/scope.ts';
import type { Access, AccessEntry, PrivilegeChange } from './types.ts';

const NOUNS: Readonly<Record<AccessEntry['kind'], string>> = {
  read: 'read',
  lookup: 'look-up',
  denied: 'denied request',
  grant: 'permission change',
  delete: 'deletion',
};

function formatHeadline({ subject, entries, status, window }: Access): string {
  if (status === 'inconclusive') return `Access to ${subject}: the evidence cannot tell`;
  if (status === 'none_recorded') return `Access to ${subject}: ${formatNoneRecorded({ window })}`;
  const counts = Object.entries(NOUNS).map(([kind, noun]) => {
    const count = entries.reduce((sum, entry) => sum + (entry.kind === kind ? entry.count : 0), 0);
    return count > 0 && formatCount(count, noun);
  });
  return `Access to ${subject}: at least these (${filterPresent(counts).join(', ')})`;
}

const formatPrivilegeChange = ({ principal, added, removed }: PrivilegeChange): string[] =>
  filterPresent([
    added.length > 0 && `granted ${added.join(', ')} to ${principal}`,
    removed.length > 0 && `revoked ${removed.join(', ')} from ${principal}`,
  ]);

function formatRead({ operation, object, recorded_by: recordedBy }: AccessEntry): string {
  if (recordedBy === 'sharing') return `${operation} through Delta Sharing, as ${object}`;
  return recordedBy === 'lineage' ? `${operation}, from lineage` : (operation ?? '');
}

function formatDetail(entry: AccessEntry, subject: string): string {
  const { kind, object, action, changes } = entry;
  const level = object.includes('.') ? 'schema' : 'catalog';
  const where = object === subject || object.startsWith('*.') ? '' : ` on the ${level} ${object}`;
  if (kind === 'grant') return `${changes?.flatMap(formatPrivilegeChange).join('; ') || 'changed permissions'}${where}`;
  return kind === 'read' ? formatRead(entry) : `${action}${where}`;
}

export const createAccessView = (access: Access): TableView => ({
  headline: formatHeadline(access),
  rows: {
    columns: [
      { name: 'kind', kind: 'string' },
      { name: 'user', kind: 'string' },
      { name: 'count', kind: 'number' },
      { name: 'last_seen', kind: 'timestamp' },
      { name: 'detail', kind: 'string' },
    ],
    rows: access.entries.map((entry) => [
      entry.kind,
      entry.user,
      String(entry.count),
      formatTime(entry.last_seen),
      formatDetail(entry, access.subject),
    ]),
  },
  notes: [],
});
