import type { Rows } from '../../model/engine.ts';
import { markPersonal } from '../../model/personal.ts';
import { formatIsoTime } from '../../model/time.ts';
import type { AccessEntry, PrivilegeChange } from './types.ts';

const KIND_ORDER: readonly AccessEntry['kind'][] = ['grant', 'delete', 'denied', 'read', 'lookup'];

/** A user is identified by an e-mail address, and a service principal by a UUID. Any other principal is a group. */
const IDENTITY = /@|^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

const markPrincipal = (principal: string) =>
  IDENTITY.test(principal) ? markPersonal(principal.toLowerCase()) : principal.trim();

const createOwnerChange = (owner: string): PrivilegeChange[] => [
  { principal: markPrincipal(owner), added: ['OWNERSHIP'], removed: [] },
];

function parsePrivilegeChanges(text: string | null | undefined): PrivilegeChange[] | null {
  try {
    const changes: { principal: string; add?: unknown[]; remove?: unknown[] }[] = JSON.parse(text ?? '');
    return changes.map(({ principal, add, remove }) => ({
      principal: markPrincipal(principal),
      added: add?.map(String) ?? [],
      removed: remove?.map(String) ?? [],
    }));
  } catch {
    // The audit log truncates long parameters. The change is still listed, without its details.
    return null;
  }
}

/** The rows of `templates/sql/table-access.hbs`: changes first, and within each kind the latest first. */
export const parseAccessEntries = ({ rows }: Rows): AccessEntry[] =>
  rows
    .map(([kind, user, object, action, operation = null, changes, owner, recordedBy, count, first, last]) => ({
      kind: kind as AccessEntry['kind'],
      user: user ? markPersonal(user) : null,
      object: object as string,
      action: action as string,
      recorded_by: recordedBy as AccessEntry['recorded_by'],
      operation,
      count: Number(count),
      first_seen: formatIsoTime(Number(first)),
      last_seen: formatIsoTime(Number(last)),
      changes: kind !== 'grant' ? undefined : owner ? createOwnerChange(owner) : parsePrivilegeChanges(changes),
    }))
    .sort((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
