import { accountsOn, onFiles } from '../support/account.js';
import { figures } from './metric-values.js';

figures(accountsOn(onFiles));
