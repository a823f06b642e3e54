import { accountsOn, onFiles } from '../support/account.js';
import { definePricingTests } from './pricing.js';

definePricingTests(accountsOn(onFiles));
