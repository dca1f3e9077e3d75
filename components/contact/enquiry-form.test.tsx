/** @jest-environment jsdom */
import '@testing-library/jest-dom/jest-globals';
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { act, cleanup, fireEvent, render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { EnquiryForm } from './enquiry-form';
import { formText } from './form-text';
import { writeDraft } from './use-draft';

const typed = { Name: 'Test Visitor', Email: 'visitor@example.com', Message: 'A field to survey.' };
const answer = (status, body) => ({ ok: status < 400, status, json: async () => body });
const values = () => Object.keys(typed).map((label) => screen.getByLabelText(label).value);
const sentKeys = () => fetch.mock.calls.map(([, { headers }]) => headers['Idempotency-Key']);

async function send(fields = typed) {
  for (const [label, value] of Object.entries(fields)) {
    fireEvent.input(screen.getByLabelText(label), { target: { value } });
  }
  await userEvent.click(screen.getByRole('button'));
}

/** Draws the form anew, as a page load does. */
function load() {
  cleanup();
  const otherWays = <p>Call us</p>;
  const props = { source: 'client-portal', locale: 'en', text: formText('en'), otherWays };
  render(<EnquiryForm {...props} action={jest.fn()} />);
}

beforeEach(() => {
  globalThis.fetch = jest.fn(async () => answer(200, { reference: '7K2M-9XQ4-B3TD' }));
  jest.spyOn(console, 'error').mockImplementation(() => {});
  // jsdom has neither of these.
  Element.prototype.scrollIntoView = () => {};
  performance.getEntriesByType = () => [{ type: 'navigate' }];
  sessionStorage.clear();
  load();
});

afterEach(() => {
  jest.restoreAllMocks();
});

test('a sent message shows its reference and clears the fields', async () => {
  await send();
  expect(screen.getByRole('status')).toHaveTextContent(
    /Request sent.*We will contact you shortly\..*7K2M-9XQ4-B3TD/,
  );
  expect(values()).toEqual(['', '', '']);
  expect(JSON.parse(fetch.mock.calls[0][1].body)).toEqual({
    name: typed.Name,
    email: typed.Email,
    message: typed.Message,
    source: 'client-portal',
  });
});

test('a second Enter leaves the reference, and a new message takes the notice away', async () => {
  await send();
  await userEvent.keyboard('{Enter}');
  expect(screen.getByRole('status')).toHaveTextContent('7K2M-9XQ4-B3TD');
  expect(screen.getByRole('alert')).toBeEmptyDOMElement();
  await userEvent.type(screen.getByLabelText('Message'), 'One more thing');
  expect(screen.getByRole('status')).toBeEmptyDOMElement();
  expect(fetch).toHaveBeenCalledTimes(1);
});

test('the button reads Sending... and is disabled until the answer comes', async () => {
  let finish;
  fetch.mockReturnValue(new Promise((resolve) => (finish = resolve)));
  await send();
  expect(screen.getByRole('button', { name: 'Sending...' })).toBeDisabled();
  await act(async () => finish(answer(200, { reference: 'A' })));
  expect(screen.getByRole('button', { name: 'Request access' })).toHaveFocus();
});

test.each(Object.keys(typed))('with a blank %s nothing is sent', async (label) => {
  await send({ ...typed, [label]: '  ' });
  expect(screen.getByRole('alert')).toHaveTextContent(
    'Missing informationPlease fill in name, email and your message.',
  );
  expect(screen.getByLabelText(label)).toHaveFocus();
  expect(fetch).not.toHaveBeenCalled();
});

test.each([
  ['Email', 'a@example.com, b@example.com', /Enter one address/],
  ['Email', 'ivan..p@example.org', /Check the dots/],
  ['Email', 'ivan@example.\u0441om', /mixes alphabets/],
  ['Email', 'олена@приклад.укр', /could not sign in/],
  ['Message', 'x'.repeat(5001), /at most 5,000 characters/],
])('a bad %s is explained at its field, and is not cut short', async (label, value, reason) => {
  await send({ ...typed, [label]: value });
  expect(screen.getByLabelText(label)).toHaveAccessibleDescription(reason);
  expect(screen.getByLabelText(label)).toHaveValue(value);
  expect(fetch).not.toHaveBeenCalled();
});

test.each([
  ['a refusal', async () => answer(503, { message: 'Server words' })],
  ['a lost connection', () => Promise.reject(new TypeError('Failed to fetch'))],
  [
    'a page from a captive portal',
    async () => ({ ok: true, json: async () => JSON.parse('<html>') }),
  ],
])('%s keeps what was typed, and its cause is only logged', async (_kind, outcome) => {
  fetch.mockImplementation(outcome);
  await send();
  expect(screen.getByRole('alert')).toHaveTextContent(
    /^ErrorFailed to send message. Please try again later.Call us$/,
  );
  expect(values()).toEqual(Object.values(typed));
  expect(console.error).toHaveBeenCalledTimes(1);
});

test('a retry keeps its idempotency key, and the next message gets a new one', async () => {
  fetch.mockResolvedValueOnce(answer(503, {}));
  await send();
  await send();
  await send();
  const [failed, retried, next] = sentKeys();
  expect(retried).toBe(failed);
  expect(next).not.toBe(failed);
});

test('an error goes as its field is corrected, and the notice goes with the last', async () => {
  await send({ ...typed, Name: '', Email: 'nobody' });
  await userEvent.keyboard('A');
  expect(screen.getByLabelText('Name')).not.toHaveAttribute('aria-invalid');
  expect(screen.getByLabelText('Name')).toHaveFocus();
  expect(screen.getByRole('alert')).toHaveTextContent('Check your details');
  await userEvent.type(screen.getByLabelText('Email'), '@example.org');
  expect(screen.getByLabelText('Email')).not.toHaveAccessibleDescription();
  expect(screen.getByRole('alert')).toBeEmptyDOMElement();
});

test('a retry after a reload is the same enquiry, and once sent it is not offered again', async () => {
  fetch.mockResolvedValueOnce(answer(503, {}));
  await send();
  load();
  expect(values()).toEqual(Object.values(typed));
  await send({});
  expect(new Set(sentKeys()).size).toBe(1);
  load();
  expect(values()).toEqual(['', '', '']);
});

test('a page that the browser kept whole for Back shows the draft as it is now', async () => {
  await userEvent.type(screen.getByLabelText('Message'), 'First words');
  writeDraft('client-portal', { message: 'Changed on a later page' });
  fireEvent(window, new PageTransitionEvent('pageshow', { persisted: true }));
  expect(values()).toEqual(['', '', 'Changed on a later page']);
});

test('a browser that forbids storage can still send', async () => {
  for (const method of ['getItem', 'setItem']) {
    jest.spyOn(Storage.prototype, method).mockImplementation(() => {
      throw new DOMException('Denied', 'SecurityError');
    });
  }
  load();
  await send();
  expect(screen.getByRole('status')).toHaveTextContent('Request sent');
});

test('the honeypot is hidden from people, and is passed on when filled', async () => {
  expect(screen.getByLabelText('Leave this field empty')).not.toBeVisible();
  await send({ ...typed, 'Leave this field empty': 'spam.example' });
  expect(JSON.parse(fetch.mock.calls[0][1].body).website).toBe('spam.example');
});
