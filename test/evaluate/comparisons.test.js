import { accountsOn, onFiles } from '../support/account.js';
import { comparisons } from './comparisons.js';

comparisons(accountsOn(onFiles));
