import { LakegateError } from '../diagnostics/diagnostic.ts';
import { Masker } from './masking.ts';
import type { SessionOptions } from './options.ts';

/** Whether a command masks identities if `showIdentities` is not set. */
export type IdentityPolicy = 'mask' | 'show';

/** In CI, identities are masked unless `showIdentities` is set. */
export const applyCiDefault = (options: SessionOptions): SessionOptions =>
  options.ci ? { ...options, showIdentities: options.showIdentities ?? false } : options;

function maskError(failure: Error, masker: Masker): void {
  Object.assign(failure, masker.mask({ message: failure.message, stack: failure.stack }));
  if (!(failure instanceof LakegateError)) return;
  const diagnostics = failure.diagnostics.map(({ span, ...texts }) => ({
    ...masker.mask(texts),
    ...(span && { span }),
  }));
  Object.assign(failure, { diagnostics });
}

/**
 * The wrapper around every command, and the only place where output is masked. It masks the result of `action`, its
 * progress events and its errors. `action` receives the options with `showIdentities` resolved.
 */
export async function runCommand<Result>(
  options: SessionOptions,
  policy: IdentityPolicy,
  action: (options: SessionOptions, masker: Masker) => Promise<Result>,
): Promise<Result> {
  const { showIdentities = policy === 'show', onProgress } = options;
  const masker = new Masker({ showIdentities, isReport: policy === 'mask' });
  masker.hashKey = (options.env ?? process.env).LAKEGATE_HASH_KEY || undefined;
  try {
    const result = await action(
      {
        ...options,
        showIdentities,
        onProgress: onProgress && ((progress) => onProgress(masker.mask(progress))),
      },
      masker,
    );
    return masker.mask(result);
  } catch (failure) {
    if (failure instanceof Error && failure !== options.signal?.reason) maskError(failure, masker);
    throw failure;
  }
}
