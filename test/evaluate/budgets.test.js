import { accountsOn, onFiles } from '../support/account.js';
import { defineBudgetTests, defineLeapYearTest } from './budgets.js';

defineBudgetTests(accountsOn(onFiles));
defineLeapYearTest(accountsOn(onFiles));
