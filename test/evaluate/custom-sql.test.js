import { accountsOn, onFiles } from '../support/account.js';
import { customSql } from './custom-sql.js';

customSql(accountsOn(onFiles));
