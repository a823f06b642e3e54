import type { DiagnosticCode } from '../../../diagnostics/codes.ts';
import type { Analysis } from '../analysis.ts';
import { checkOpaqueRelation } from './opaque-relation.ts';
import { checkPriceHardcoded } from './price-hardcoded.ts';
import { checkPriceJoinCloud } from './price-join-cloud.ts';
import { checkPriceJoinInterval } from './price-join-interval.ts';
import { checkPriceNotEffective } from './price-not-effective.ts';
import { checkRecordTypeFilter } from './record-type-filter.ts';
import type { Finding, SqlRule } from './rule.ts';
import { checkTimelineDuration } from './timeline-duration.ts';
import { checkTimelineJoin } from './timeline-join.ts';
import { checkTimelineRowCount } from './timeline-row-count.ts';
import { checkUnversionedJoin } from './unversioned-join.ts';

/** By diagnostic code, which is also the name under `allow_sql`. */
export const SQL_RULES: { readonly [code in DiagnosticCode]?: SqlRule } = {
  price_join_cloud: checkPriceJoinCloud,
  price_join_interval: checkPriceJoinInterval,
  price_not_effective: checkPriceNotEffective,
  price_hardcoded: checkPriceHardcoded,
  record_type_filter: checkRecordTypeFilter,
  timeline_row_count: checkTimelineRowCount,
  timeline_join: checkTimelineJoin,
  timeline_duration: checkTimelineDuration,
  unversioned_join: checkUnversionedJoin,
  opaque_relation: checkOpaqueRelation,
};

export const MAX_FINDINGS_PER_RULE = 10;

/** The findings of every rule but those in `allowedCodes`. */
export const applySqlRules = (analysis: Analysis, allowedCodes: readonly string[]): [DiagnosticCode, Finding][] =>
  (Object.entries(SQL_RULES) as [DiagnosticCode, SqlRule][])
    .filter(([code]) => !allowedCodes.includes(code))
    .flatMap(([code, rule]) =>
      rule(analysis)
        .slice(0, MAX_FINDINGS_PER_RULE)
        .map((finding): [DiagnosticCode, Finding] => [code, finding]),
    );
