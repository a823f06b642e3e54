import { constants } from 'node:os';
import { CommanderError } from 'commander';
import { LakegateError } from '../diagnostics/diagnostic.ts';
import { EngineError } from '../model/engine.ts';
import { printMessage } from './terminal.ts';

export const INTERRUPT_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'] as const;
type InterruptSignal = (typeof INTERRUPT_SIGNALS)[number];

export class InterruptedError extends Error {
  readonly signal: InterruptSignal;

  constructor(signal: InterruptSignal) {
    super(`Stopped by ${signal}. Running statements were cancelled.`);
    this.signal = signal;
  }
}

function describeFailure(failure: unknown): [exitCode: number, message: string] {
  // Commander has printed its own message.
  if (failure instanceof CommanderError) return [failure.exitCode === 0 ? 0 : 2, ''];
  if (failure instanceof LakegateError) return [2, failure.message];
  if (failure instanceof EngineError) return [3, `error[${failure.fault}]: ${failure.message}`];
  if (failure instanceof InterruptedError) return [128 + constants.signals[failure.signal], failure.message];
  const message = failure instanceof Error ? failure.message : String(failure);
  return [3, `error[internal]: ${message}\n  This is a bug in lakegate. Run again with --debug to see where.`];
}

export function reportFailure(failure: unknown, debug: boolean): void {
  const [exitCode, message] = describeFailure(failure);
  printMessage(message);
  if (debug && message && failure instanceof Error) printMessage(failure.stack ?? '');
  process.exitCode = exitCode;
}
