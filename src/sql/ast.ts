import type { IntervalType, SqlType } from './types.ts';

/** Offsets into the statement's string: `sql.slice(start, end)` is the node's text, without enclosing brackets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** An identifier, unquoted, in the letter case in which it was written. */
export interface Name extends Span {
  readonly value: string;
}

type Tagged<Kind extends string, Fields> = Span & { readonly kind: Kind } & Readonly<Fields>;

export type Node = Query | QueryBody | Cte | Relation | Expression | Ordering | GroupingSets | Window | When;

/** A construct that is understood only far enough to find the tables and calls inside it. */
export type Other = Tagged<'other', { name: string; children: readonly Node[] }>;

export interface Query extends Span {
  readonly kind: 'query';
  readonly recursive: boolean;
  readonly ctes: readonly Cte[];
  readonly body: QueryBody;
  readonly orderBy: readonly Ordering[];
  readonly limit?: Expression;
  readonly offset?: Expression;
}

export type QueryBody = Select | SetOperation | Values | Query | Other;

export type Cte = Tagged<'cte', { name: Name; columns: readonly Name[]; maxLevel?: number; query: Query }>;

export type Select = Tagged<
  'select',
  {
    distinct: boolean;
    items: readonly Expression[];
    from?: Relation;
    /** In `FROM LATERAL VIEW`, Spark reads the word FROM as the alias of the last select item. */
    fromAlias?: Name;
    where?: Expression;
    groupBy?: 'all' | readonly (Expression | GroupingSets)[];
    having?: Expression;
    /** The definitions of the WINDOW clause. */
    windows: readonly Window[];
    qualify?: Expression;
  }
>;

export type SetOperation = Tagged<
  'set_operation',
  { operator: 'UNION' | 'INTERSECT' | 'EXCEPT'; all: boolean; left: QueryBody; right: QueryBody }
>;

export type Values = Tagged<'values', { rows: readonly (readonly Expression[])[] }>;

export type GroupingSets = Tagged<
  'grouping_sets',
  {
    form: 'ROLLUP' | 'CUBE' | 'GROUPING SETS';
    sets: readonly (readonly Expression[])[];
    /** `a, b` in `GROUP BY a, b GROUPING SETS (…)`. */
    keys?: readonly Expression[];
  }
>;

export type Ordering = Tagged<'ordering', { operand: Expression; descending: boolean; nullsFirst: boolean }>;

export type Relation = Table | Derived | TableFunction | Join | LateralView | Pivot | Unpivot | Other;

export interface TableAlias {
  readonly name: Name;
  readonly columns: readonly Name[];
}

/** A table, view or CTE. Its span is the name alone. */
export type Table = Tagged<'table', { parts: readonly Name[]; alias?: TableAlias }>;

/** A subquery or a VALUES list. */
export type Derived = Tagged<'derived', { query: Query; lateral: boolean; alias?: TableAlias }>;

/** Such as `explode(…)`, `range(…)`, `read_files(…)` and `IDENTIFIER(…)` of an expression. */
export type TableFunction = Tagged<'table_function', { call: Call; alias?: TableAlias }>;

export type JoinType = 'INNER' | 'CROSS' | 'LEFT' | 'RIGHT' | 'FULL' | 'SEMI' | 'ANTI';

/** A comma between relations is a CROSS join. */
export type Join = Tagged<
  'join',
  { type: JoinType; left: Relation; right: Relation; natural: boolean; on?: Expression; using?: readonly Name[] }
>;

export type LateralView = Tagged<
  'lateral_view',
  { input: Relation; outer: boolean; call: Call; name?: Name; columns: readonly Name[] }
>;

export type Pivot = Tagged<
  'pivot',
  {
    input: Relation;
    aggregates: readonly Expression[];
    key: Expression;
    values: readonly Expression[];
    alias?: TableAlias;
  }
>;

export type Unpivot = Tagged<
  'unpivot',
  {
    input: Relation;
    includeNulls: boolean;
    value: Expression;
    key: Name;
    columns: readonly Expression[];
    alias?: TableAlias;
  }
>;

export type Expression =
  | Literal
  | Interval
  | Column
  | Star
  | Alias
  | Field
  | Subscript
  | JsonPath
  | Call
  | Lambda
  | Unary
  | Binary
  | Is
  | Between
  | In
  | Like
  | Case
  | Cast
  | Row
  | Subquery
  | Exists
  | Other;

/** A string's `value` has its escapes decoded; a number's is as written, with its sign and suffix. */
export type Literal = Tagged<
  'literal',
  { type: 'null' | 'boolean' | 'number' | 'string' | 'date' | 'timestamp' | 'timestamp_ntz'; value: string }
>;

/** `amount` is in months for an interval of years or months, and otherwise in microseconds. */
export type Interval = Tagged<'interval', { type: IntervalType; amount: bigint }>;

/** A dotted name: which parts are qualifier, column and struct fields depends on what is in scope. */
export type Column = Tagged<'column', { parts: readonly Name[] }>;

export type Star = Tagged<'star', { qualifier: readonly Name[]; except: readonly Column[] }>;

/** `x AS a` in a select list or `struct(…)`, and `explode(m) AS (k, v)`. */
export type Alias = Tagged<'alias', { operand: Expression; names: readonly [Name, ...Name[]] }>;

export type Field = Tagged<'field', { operand: Expression; name: Name }>;

export type Subscript = Tagged<'subscript', { operand: Expression; index: Expression }>;

export type JsonStep = { readonly key: string; readonly exactCase: boolean } | { readonly index: number | '*' };

/** `changes:[0].principal` */
export type JsonPath = Tagged<'json_path', { operand: Expression; path: readonly JsonStep[] }>;

/**
 * `name` is in lower case, with dots if qualified. A bare `current_date` is a call. Keyword forms become plain
 * arguments: `extract(DAY FROM d)` is `extract('DAY', d)`, and `dateadd(DAY, 1, d)` is `dateadd('DAY', 1, d)`.
 */
export type Call = Tagged<
  'call',
  {
    name: string;
    args: readonly Expression[];
    distinct?: boolean;
    ignoreNulls?: boolean;
    withinGroup?: readonly Ordering[];
    filter?: Expression;
    over?: Window;
  }
>;

export interface FrameBound {
  readonly side: 'PRECEDING' | 'CURRENT ROW' | 'FOLLOWING';
  /** Absent when unbounded. */
  readonly distance?: Expression;
}

export type Window = Tagged<
  'window',
  {
    /** Set on a definition in the WINDOW clause. */
    name?: Name;
    /** Set on `OVER w`. */
    reference?: Name;
    partitionBy: readonly Expression[];
    orderBy: readonly Ordering[];
    frame?: { readonly unit: 'ROWS' | 'RANGE'; readonly from: FrameBound; readonly to: FrameBound };
  }
>;

export type Lambda = Tagged<'lambda', { parameters: readonly Name[]; body: Expression }>;

export type Unary = Tagged<'unary', { operator: '-' | '+' | '~' | 'NOT'; operand: Expression }>;

export type Comparison = '=' | '<>' | '<' | '<=' | '>' | '>=' | '<=>';
export type Arithmetic = '+' | '-' | '*' | '/' | '%' | 'DIV';
export type BinaryOperator = 'AND' | 'OR' | Comparison | Arithmetic | '||' | '&' | '|' | '^' | '<<' | '>>' | '>>>';

/** `==` is `=`, `!=` is `<>`, and IS [NOT] DISTINCT FROM is [NOT] `<=>`. */
export type Binary = Tagged<'binary', { operator: BinaryOperator; left: Expression; right: Expression }>;

interface Tested {
  readonly operand: Expression;
  readonly negated: boolean;
}

type Predicate<Kind extends string, Fields> = Tested & Tagged<Kind, Fields>;

export type Is = Predicate<'is', { test: 'NULL' | 'TRUE' | 'FALSE' }>;

export type Between = Predicate<'between', { low: Expression; high: Expression }>;

export type In = Predicate<'in', { among: readonly Expression[] | Query }>;

/** Several patterns come from LIKE ANY or LIKE ALL. */
export type Like = Predicate<
  'like',
  { operator: 'LIKE' | 'ILIKE' | 'RLIKE'; patterns: readonly Expression[]; all: boolean; escape?: string }
>;

export type When = Tagged<'when', { condition: Expression; result: Expression }>;

export type Case = Tagged<'case', { operand?: Expression; branches: readonly When[]; otherwise?: Expression }>;

/** `lenient` is TRY_CAST. */
export type Cast = Tagged<'cast', { operand: Expression; type: SqlType; lenient: boolean }>;

/** `(a, b)` */
export type Row = Tagged<'row', { items: readonly Expression[] }>;

export type Subquery = Tagged<'subquery', { query: Query }>;

export type Exists = Tagged<'exists', { query: Query }>;
