import { accountsOn, onFiles } from '../support/account.js';
import { evidence } from './evidence.js';

evidence(accountsOn(onFiles));
