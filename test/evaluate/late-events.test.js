import { accountsOn, onFiles } from '../support/account.js';
import { defineLateEventTests } from './late-events.js';

defineLateEventTests(accountsOn(onFiles));
