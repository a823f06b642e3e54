import { demoRelations } from '../../generated/demo.ts';
import type { GeneratedData } from '../../model/local-data.ts';
import type { Instant } from '../../model/time.ts';

/** The synthetic dataset of templates/demo at `asOf`. */
export const createDemoDataset = (asOf: Instant): GeneratedData => ({
  kind: 'generated',
  asOf,
  relations: demoRelations,
});
