/** @jest-environment jsdom */
import '@testing-library/jest-dom/jest-globals';
import { expect, jest, test } from '@jest/globals';
import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { ErrorNotice } from './error-notice';

test('a visitor sees a reference and can retry, but never the message or stack', async () => {
  const retry = jest.fn();
  render(
    <ErrorNotice error={Object.assign(new Error('Private'), { digest: '4242' })} retry={retry} />,
  );
  expect(screen.getByRole('heading')).toHaveTextContent('Unexpected Application Error!');
  expect(screen.getByText('Reference: 4242')).toBeVisible();
  expect(document.body).not.toHaveTextContent('Private');
  await userEvent.click(screen.getByRole('button', { name: 'Try again' }));
  expect(retry).toHaveBeenCalledTimes(1);
});

test('whatever was thrown, there is a status to quote', () => {
  render(<ErrorNotice error={null} retry={jest.fn()} />);
  expect(screen.getByText('Status: 500')).toBeVisible();
});
