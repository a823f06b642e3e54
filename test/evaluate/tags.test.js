import { accountsOn, onFiles } from '../support/account.js';
import { defineTagTests } from './tags.js';

defineTagTests(accountsOn(onFiles));
