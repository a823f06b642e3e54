import type { Agent } from 'node:http';
import type { DatabricksOptions } from '../options.ts';
import type { Retry } from '../retry.ts';
import type { Secrets } from '../secrets.ts';
import type { Settings } from '../settings.ts';

export interface AuthContext extends DatabricksOptions {
  readonly settings: Settings;
  readonly agent: Agent;
  readonly retry: Retry;
  readonly secrets: Secrets;
  readonly signal: AbortSignal;
}

export interface Token {
  readonly value: string;
  readonly seconds: number;
  readonly refreshToken?: string | undefined;
}
