import type { Scalars, VariableValue } from './checks.ts';
import type { PricingDefinition, TagDefinition } from './pricing.ts';

/**
 * `lakegate.yml`. It contains no credentials. Top-level keys that start with `x-` are ignored, and can define anchors.
 */
export interface ConfigFile {
  /** Shown in reports. The default is the directory's name. */
  readonly name?: string;
  /** Directories, files or globs that contain checks. The default is `checks`. */
  readonly checks?: Scalars;
  /** Where the project's own sources are. The default is `sources`. */
  readonly sources?: Scalars;
  /** Where the project's own tables and columns are. The default is `tables`. */
  readonly tables?: Scalars;
  /** An IANA zone such as `Europe/Berlin`, for the `hour` and `weekday` dimensions alone. The default is UTC. */
  readonly timezone?: string;
  /** The month in which quarters and years start, such as `February` or `2`. The default is January. */
  readonly fiscal_year_start?: string | number;
  /** Tag keys, such as `owner`, whose values are not people in this account, and so are not masked. */
  readonly non_personal_tags?: Scalars;
  /** By tag name: the keys, spellings and defaults that `tag.NAME` resolves. */
  readonly tags?: Readonly<Record<string, TagDefinition>>;
  /** Used in checks as `$name`, and in SQL as `{{var "name"}}`. */
  readonly vars?: Readonly<Record<string, VariableValue>>;
  /** The target when `--target` is not given. A project with one target needs none. */
  readonly default_target?: string;
  readonly targets?: Readonly<Record<string, TargetDefinition>>;
  /** How a pull request is evaluated. */
  readonly gate?: GateDefinition;
}

export interface GateDefinition {
  /** `run --base` blocks a larger expected increase in a 30-day month, and a new resource of unknown cost. */
  readonly max_monthly_increase?: string | number;
  /** The bundles to price. The default is the production target of every bundle in the repository. */
  readonly bundles?: readonly BundleDefinition[];
}

export interface BundleDefinition {
  /** The directory of `databricks.yml`, relative to the project. */
  readonly path: string;
  /** A target of the bundle. The default is its production target. */
  readonly target?: string;
  /** Values of the bundle's variables, as the Databricks CLI's `--var` gives them. */
  readonly vars?: Readonly<Record<string, string | number | boolean>>;
}

export interface TargetDefinition {
  /** A SQL warehouse, a directory of exported tables, or synthetic data. */
  readonly type: 'databricks' | 'files' | 'demo';
  /** These override the project's variables. */
  readonly vars?: Readonly<Record<string, VariableValue>>;
  /** The catalog that holds the system tables. The default is `system`. */
  readonly catalog?: string;
  /** The currency of the price table's rows. The default is USD. To convert amounts, use `pricing.report_currency`. */
  readonly currency?: string;
  /** Contract prices and currency conversion. The default is list prices. */
  readonly pricing?: PricingDefinition;
  /**
   * The account's own retention setting.
   * @asType integer
   * @minimum 30
   * @maximum 3650
   */
  readonly retention_days?: number;
  /** SKUs that are free, so that a missing price is not reported as `unpriced_usage`. */
  readonly unpriced_skus?: Scalars;
  /** How long a statement may run, such as `90s`, `10m` or `1h`. The default is `10m`. */
  readonly statement_timeout?: string;
  /** For `databricks`: the workspace's address, instead of `DATABRICKS_HOST`. */
  readonly host?: string;
  /** For `databricks`: a profile in `~/.databrickscfg`. */
  readonly profile?: string;
  /** For `databricks`: the SQL warehouse. */
  readonly warehouse_id?: string | number;
  /** For `databricks`: the warehouse's HTTP path, instead of `warehouse_id`. */
  readonly http_path?: string;
  /**
   * For `databricks`: how many statements may run at once. The default is 4.
   * @asType integer
   * @minimum 1
   * @maximum 32
   */
  readonly concurrency?: number;
  /** For `files`: the directory of exports, relative to the project. */
  readonly path?: string;
  /** For `files`: how to read dates that do not start with the year. */
  readonly date_order?: 'day_first' | 'month_first';
}
