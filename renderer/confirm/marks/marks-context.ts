import { createContext } from 'react';
import type { Mark } from '../../../shared/confirmation.ts';

export const NO_MARKS: Mark[] = [];

/** The marks that apply to the text below. There are none outside the message, such as in the side panel. */
export const MarksContext = createContext(NO_MARKS);
