import { hash } from 'node:crypto';

/** A short, stable fingerprint of plain data. */
export const computeDigest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 16);
