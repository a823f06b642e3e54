import type { Bounds, SkuFamily } from '../../model/bundle.ts';

// No system table has these rates. All are DBUs per hour.

/** Per cluster, for every warehouse type and cloud. */
export const WAREHOUSE_DBUS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    '2X_SMALL': 4,
    X_SMALL: 6,
    SMALL: 12,
    MEDIUM: 24,
    LARGE: 40,
    X_LARGE: 80,
    '2X_LARGE': 144,
    '3X_LARGE': 272,
    '4X_LARGE': 528,
  }),
);

/** CPU serving uses 1 DBU per hour for each unit of concurrency. */
export const SERVING_CONCURRENCY: ReadonlyMap<string, Bounds> = new Map(
  Object.entries({ SMALL: { min: 4, max: 4 }, MEDIUM: { min: 8, max: 16 }, LARGE: { min: 16, max: 64 } }),
);

/** Per replica. */
export const GPU_DBUS: ReadonlyMap<string, number> = new Map(
  Object.entries({ GPU_SMALL: 10.48, GPU_MEDIUM: 20, MULTIGPU_MEDIUM: 112, GPU_LARGE: 78.6 }),
);

export const APP_DBUS: ReadonlyMap<string, number> = new Map(Object.entries({ MEDIUM: 0.5, LARGE: 1 }));

export const VECTOR_SEARCH_DBUS: ReadonlyMap<string, number> = new Map(
  Object.entries({ STANDARD: 4, STORAGE_OPTIMIZED: 18.29 }),
);

/** A SKU's name is its tier, its product and, for some products, its region. */
export const SKU_PATTERNS: Readonly<Record<SkuFamily, RegExp>> = {
  sql_serverless: /SERVERLESS_SQL/,
  sql_pro: /SQL_PRO/,
  sql_classic: /(?<!SERVERLESS_)SQL_COMPUTE/,
  serving: /SERVERLESS_REAL_TIME_INFERENCE(?!_LAUNCH)/,
  apps: /ALL_PURPOSE_SERVERLESS/,
};

/** The product under which a family is billed, which a rate card can match. */
export const SKU_PRODUCTS: Readonly<Record<SkuFamily, string>> = {
  sql_serverless: 'SQL',
  sql_pro: 'SQL',
  sql_classic: 'SQL',
  serving: 'MODEL_SERVING',
  apps: 'APPS',
};
