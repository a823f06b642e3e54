import picomatch from 'picomatch/posix.js';
import { createError, createWarning } from '../diagnostics/diagnostic.ts';
import { formatSuggestion } from '../diagnostics/suggest.ts';
import type { Check } from '../model/check.ts';
import type { Diagnostic } from '../model/diagnostic.ts';

type Selectable = Pick<Check, 'id' | 'labels' | 'owner'> & Partial<Pick<Check, 'groups' | 'limitsFile'>>;

const getGroupOwners = ({ groups = [], limitsFile }: Selectable): string[] =>
  [...groups, ...(limitsFile?.rows ?? [])].flatMap(({ owner }) => owner ?? []);

function getSelectableNames(check: Selectable, kind: string | undefined): readonly string[] {
  if (kind === 'label') return check.labels;
  return kind === 'owner' ? (check.owner ? [check.owner] : []) : [check.id];
}

interface Selection {
  readonly select?: readonly string[];
  readonly exclude?: readonly string[];
  readonly allowEmpty?: boolean;
}

/** A selector that matches nothing is an error, so that a typo cannot make a gate pass. With `allowEmpty` it is a warning. */
export function selectChecks<Item extends Selectable>(
  checks: readonly Item[],
  { select = [], exclude = [], allowEmpty }: Selection,
): { checks: readonly Item[]; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const createDiagnostic = allowEmpty ? createWarning : createError;
  const findMatches = (selector: string, isExclusion: boolean) => {
    const [, kind, pattern = ''] = /^(?:(label|owner):)?(.*)$/s.exec(selector) ?? [];
    // `bash` lets a star cross the slash of a library id.
    const isMatch = pattern === '' ? () => false : picomatch(pattern, { bash: true, dot: true });
    // Excluding the owner of one group must not skip the other groups of its check.
    const getNames = (check: Item) => [
      ...getSelectableNames(check, kind),
      ...(kind === 'owner' && !isExclusion ? getGroupOwners(check) : []),
    ];
    const matches = checks.filter((check) => getNames(check).some((name) => name === pattern || isMatch(name)));
    if (matches.length === 0) {
      const names = [...new Set(checks.flatMap(getNames))];
      const hint = formatSuggestion(pattern, names, '`lakegate list checks` shows ids, labels and owners.');
      diagnostics.push(createDiagnostic('nothing_selected', `no check matches ${selector}`, { hint }));
    }
    return matches;
  };
  const included = new Set(select.flatMap((selector) => findMatches(selector, false)));
  const excluded = new Set(exclude.flatMap((selector) => findMatches(selector, true)));
  const selected = checks.filter((check) => (select.length === 0 || included.has(check)) && !excluded.has(check));
  if (selected.length === 0 && diagnostics.length === 0) {
    diagnostics.push(
      createDiagnostic(
        'nothing_selected',
        checks.length === 0 ? 'the project has no checks' : 'every check is excluded',
      ),
    );
  }
  return { checks: selected, diagnostics };
}
