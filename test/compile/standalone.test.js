import { accountsOn, onFiles } from '../support/account.js';
import { compiled } from './standalone.js';

compiled(accountsOn(onFiles));
