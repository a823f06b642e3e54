import type { Check, Variables } from './check.ts';
import type { SourceDefinition } from './formats/source.ts';
import type { Table } from './formats/table.ts';
import type { Pricing, TagRule } from './pricing.ts';

interface TargetOptions {
  readonly name: string;
  /** The catalog that holds the system tables. */
  readonly catalog: string;
  /** The currency of the price table. Amounts are in `getReportCurrency(target)`. */
  readonly currency: string;
  /** Unset if amounts are at list price, in `currency`. */
  readonly pricing?: Pricing;
  /** The account's own retention setting. */
  readonly retentionDays?: number;
  /** SKUs that are known to be free. */
  readonly unpricedSkus: readonly string[];
  readonly statementTimeoutSeconds: number;
}

export interface DatabricksTarget extends TargetOptions {
  readonly type: 'databricks';
  readonly host?: string;
  readonly profile?: string;
  readonly warehouseId?: string;
  readonly httpPath?: string;
  /** How many statements may run at once. */
  readonly concurrency: number;
}

export interface FilesTarget extends TargetOptions {
  readonly type: 'files';
  /** Absolute. */
  readonly path: string;
  /** How to read dates that do not start with the year. */
  readonly dateOrder?: 'day_first' | 'month_first';
}

export interface DemoTarget extends TargetOptions {
  readonly type: 'demo';
}

export type Target = DatabricksTarget | FilesTarget | DemoTarget;

/** The built-in tables and sources, with a project's own merged in. */
export interface Catalog {
  readonly tables: ReadonlyMap<string, Table>;
  readonly sources: ReadonlyMap<string, SourceDefinition>;
}

/** An item of `gate.bundles`. */
export interface BundleSelection {
  /** Relative to the project. */
  readonly path: string;
  readonly target?: string;
  readonly vars?: Readonly<Record<string, string>>;
}

export interface GateConfig {
  /** Decimal text, in the currency of the reports. */
  readonly maxMonthlyIncrease?: string;
  readonly bundles?: readonly BundleSelection[];
}

export interface Project {
  readonly name: string;
  /** Absolute. */
  readonly root: string;
  readonly timezone: string;
  /** The first month of the fiscal year, from 1 to 12. The default is January. */
  readonly fiscalYearStart?: number;
  /** Tag keys, such as `owner`, whose values are not masked. */
  readonly nonPersonalTags?: readonly string[];
  /** The entries of `tags`. They are already applied to `catalog`. */
  readonly tags?: readonly TagRule[];
  readonly target: Target;
  /** The project's, then the target's, then those of the command line. */
  readonly vars: Variables;
  /** The variables that are quoted in YAML, as `name` or `name.key`. In SQL they are strings. */
  readonly quotedVars?: readonly string[];
  readonly gate?: GateConfig;
  readonly catalog: Catalog;
  readonly checks: readonly Check[];
}
