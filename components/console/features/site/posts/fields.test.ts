import { expect, test } from '@jest/globals';
import { slugFrom } from './fields';

test.each([
  ['A café’s field, 2027!', 'a-cafes-field-2027'],
  ['Обстеження поля під Ізюмом', 'obstezhennia-polia-pid-iziumom'],
  ['Яготин, Знам’янка, Згорани, Київ і Львів', 'yahotyn-znamianka-zghorany-kyiv-i-lviv'],
])('“%s” gets the address %s', (title, slug) => expect(slugFrom(title)).toBe(slug));
