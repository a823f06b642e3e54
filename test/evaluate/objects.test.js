import { accountsOn, onFiles } from '../support/account.js';
import { objects } from './objects.js';

objects(accountsOn(onFiles));
