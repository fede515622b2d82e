import { describe, expect, test } from 'vitest';
import { findSecrets } from '../../main/mime/sign-in/find-secrets.ts';
import { withhold } from '../../main/mime/sign-in/withhold.ts';
import { casesIn, outcomeOf } from './cases.ts';

test.each(['fitted.txt', 'fitted-2.txt', 'boundary.txt'].flatMap(casesIn))('$name', async (one) => {
  expect(await outcomeOf(one)).toEqual({ leaked: [], lost: [], touched: one.secrets.length > 0 });
});

// When one of these comes right, move it to boundary.txt.
test.each(casesIn('known-faults.txt'))('still wrong: $name', async (one) => {
  expect(await outcomeOf(one)).not.toEqual({ leaked: [], lost: [], touched: one.secrets.length > 0 });
});

test('mail that the rules were not fitted to meets the targets', async () => {
  const cases = casesIn('held-out.txt');
  const outcomes = await Promise.all(cases.map(outcomeOf));
  const { true: secret, false: everyday } = Object.groupBy(outcomes, (_, at) => cases[at].secrets.length > 0);
  expect(secret.filter(({ leaked }) => leaked.length === 0).length / secret.length).toBeGreaterThanOrEqual(0.95);
  expect(everyday.filter(({ touched }) => touched).length / everyday.length).toBeLessThanOrEqual(0.03);
});

describe('a value that was found', () => {
  const secrets = findSecrets({
    subject: 'Your login code is G-482913',
    text: 'Temporary password: #Xk7pL2vq!\nhttps://a.example/reset-password/9fK2xQ7LmZ04bTy8',
  });

  test.each([
    ['482 913, 48-29-13 or ４８２９１３', '[code withheld], [code withheld] or [code withheld]'],
    ['otp482913.pdf', 'otp[code withheld].pdf'],
    ['Open https://b.example/?to=x%3D482913.', 'Open [link withheld].'],
    ['Type #Xk7pL2vq! there', 'Type [password withheld] there'],
    ['Or paste 9fK2xQ7LmZ04bTy8', 'Or paste [link withheld]'],
    ['Order 14829130', 'Order 14829130'],
  ])('in %s', (text, expected) => {
    expect(withhold(text, secrets)).toBe(expected);
  });
});

test('a very long text with a secret is cut, since its end is not looked through', () => {
  const text = `Your login code is 482913.\n${'Some words.\n'.repeat(50_000)}482913`;
  const shown = withhold(text, findSecrets({ subject: '', text }));
  expect(shown).not.toContain('482913');
  expect(shown.slice(-34)).toBe('Some words.\n[the rest is withheld]');
});

// Work that grew with the square of the length would not end within any test's time.
test.each(['1 ', 'a', 'a.', 'A1-', ' ', '>\n', 'password ', 'login code 123456 ', 'http://a.example/login/a1b2c3d4 '])(
  'a long run of %j does not hide the code after it',
  (piece) => {
    const text = `${piece.repeat(200_000 / piece.length)}\n\nYour login code is 482913.`;
    expect(withhold(text, findSecrets({ subject: '', text })).slice(-16)).toBe('[code withheld].');
  },
);
