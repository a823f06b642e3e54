import { accountsOn, onFiles } from '../support/account.js';
import { defineQueryCostTests } from './query-cost.js';

defineQueryCostTests(accountsOn(onFiles));
