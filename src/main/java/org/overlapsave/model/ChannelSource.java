package org.overlapsave.model;

/** A signal of several channels, all of one length, that is read piece by piece. */
public interface ChannelSource extends SignalSource {
  /** {@return the number of channels} */
  int channels();

  /** As {@link SignalSource#read}, from any channel. */
  void read(int channel, long position, Samples into);

  /** Reads the first channel. */
  @Override
  default void read(long position, Samples into) {
    read(0, position, into);
  }
}
