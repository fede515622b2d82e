import { createRoot } from 'react-dom/client';
import '../common/theme.css';
import './styles/shell.css';
import './styles/parts.css';
import './styles/pages.css';
import { ignoreStrayInput } from '../common/stray-input.ts';
import { App } from './App.tsx';

ignoreStrayInput();

// A field saves when it loses focus, and closing the window must count as that.
window.addEventListener('beforeunload', () => document.querySelector<HTMLElement>(':focus')?.blur());

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
