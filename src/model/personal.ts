import { computeDigest } from './digest.ts';

// Unicode reserves these noncharacters for internal use, so external text should not contain them.
const stripMarks = (text: string) => text.replace(/[\uFDD0\uFDD1\uFDD4]/g, '');

/** Marks a value that identifies a person. The masker replaces it with a pseudonym, or removes the marks. */
export const markPersonal = (value: string): string => `\uFDD0${stripMarks(value)}\uFDD1`;

/** Like `markPersonal`, unless the project lists `tagKey` under `non_personal_tags`. */
export const markPersonalTag = (tagKey: string, value: string): string =>
  `\uFDD0${stripMarks(tagKey)}\uFDD4${stripMarks(value)}\uFDD1`;

/** Captures the tag key, if any, and the value. */
export const MARKED_IDENTITY = /\uFDD0(?:([^\uFDD1\uFDD4]*)\uFDD4)?([^\uFDD1]*)\uFDD1/g;

/** The inverse of `markPersonal`, for comparing a marked value with user input. */
export const unmarkPersonal = (text: string): string => text.replace(MARKED_IDENTITY, '$2');

/** A placeholder that the masker replaces with the keyed hash of `value`. Equal values have equal placeholders. */
export const markFingerprint = (value: string): string => `\uFDD5${computeDigest(value)}`;

/** Captures the unkeyed digest. */
export const MARKED_FINGERPRINT = /\uFDD5([0-9a-f]{16})/g;

export const PSEUDONYM = /^user-[0-9a-f]{10}$/;
