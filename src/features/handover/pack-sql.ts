import type { PlannedMeasurement } from '../../model/plan.ts';
import { compileCheckFile } from '../../runtime/check-sql.ts';
import { containsIdentity } from '../../runtime/masking.ts';
import type { Session } from '../../runtime/session.ts';
import type { PackSql } from './pack/input.ts';

/** A measurement's SQL file, and whether masking will put a pseudonym in it. */
export function compilePackSql(planned: PlannedMeasurement, { context, options, project }: Session): PackSql {
  const text = compileCheckFile(planned, context);
  return { text, hasPseudonyms: !options.showIdentities && containsIdentity(text, project.nonPersonalTags) };
}
