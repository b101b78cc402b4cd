import { Component, type ReactNode } from 'react';

/** Keeps a fault in one view from blanking the page, which would lose the user's work. */
export class Boundary extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <div className="alert" role="alert">
        <p>This view could not be drawn ({error.message}). Your files and results are intact.</p>
        <button onClick={() => this.setState({ error: null })}>Try again</button>
      </div>
    );
  }
}
