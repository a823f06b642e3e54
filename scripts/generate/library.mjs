import { asJson, writeGenerated } from '../generated.mjs';
import { readLibrary } from '../library.mjs';

writeGenerated(
  'library',
  `import type { LibraryCheck } from '../model/formats/checks.ts';
let checks;
export const libraryChecks = (): readonly LibraryCheck[] => (checks ??= ${asJson(readLibrary())});`,
);
