import { accountsOn, onFiles } from '../support/account.js';
import { defineKnownValueTests } from './known-values.js';

defineKnownValueTests(accountsOn(onFiles));
