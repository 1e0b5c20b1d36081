package org.overlapsave.internal.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.overlapsave.internal.opencl.runtime.Calls;
import org.overlapsave.internal.opencl.runtime.Hardware;
import org.overlapsave.internal.opencl.runtime.Loader;
import org.overlapsave.model.DeviceException;

/**
 * What OpenCL offers on this machine.
 *
 * @param problems why a loader, driver or device is not among the devices
 * @param noRoom what to tell the user if a full disk kept OpenCL from starting
 */
public record OpenCl(List<ClDevice> devices, List<String> problems, Optional<String> noRoom) {
  private static final int PLATFORM_NOT_FOUND = -1001;

  /** Asks every platform for its devices. */
  public static OpenCl discover() {
    OpenCl found = new OpenCl(new ArrayList<>(), new ArrayList<>(), Optional.empty());
    Optional<String> noRoom = Optional.empty();
    try {
      Loader.start(found::addDevices);
    } catch (LinkageError e) {
      String cause =
          String.valueOf(e.getMessage()).lines().limit(2).collect(Collectors.joining(" "));
      found.problems.add("the OpenCL loader cannot be loaded (" + cause + ")");
    } catch (DeviceException e) {
      noRoom = Optional.of(String.valueOf(e.getMessage()));
      found.problems.add(noRoom.get());
    }
    return new OpenCl(List.copyOf(found.devices), List.copyOf(found.problems), noRoom);
  }

  private void addDevices() {
    try {
      platforms().forEach(this::addDevicesOf);
    } catch (DeviceException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
  }

  private static List<cl_platform_id> platforms() {
    Calls calls = new Calls("the OpenCL loader");
    int[] count = new int[1];
    int code = CL.clGetPlatformIDs(0, null, count);
    if (code == PLATFORM_NOT_FOUND || (code == CL.CL_SUCCESS && count[0] == 0)) {
      throw new DeviceException("the OpenCL loader knows no driver");
    }
    calls.check("clGetPlatformIDs", code);
    cl_platform_id[] platforms = new cl_platform_id[count[0]];
    calls.check("clGetPlatformIDs", CL.clGetPlatformIDs(platforms.length, platforms, null));
    return List.of(platforms);
  }

  private void addDevicesOf(cl_platform_id platform) {
    try {
      String name =
          new Calls("an OpenCL platform")
              .text(
                  "clGetPlatformInfo",
                  (n, to, size) ->
                      CL.clGetPlatformInfo(platform, CL.CL_PLATFORM_NAME, n, to, size));
      Calls calls = new Calls("the platform " + name);
      int[] count = new int[1];
      calls.check(
          "clGetDeviceIDs", CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count));
      cl_device_id[] ids = new cl_device_id[count[0]];
      calls.check(
          "clGetDeviceIDs",
          CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, ids.length, ids, null));
      for (cl_device_id id : ids) {
        devices.add(ClDevice.open(Hardware.of(platform, name, id)));
      }
    } catch (DeviceException e) {
      problems.add(String.valueOf(e.getMessage()));
    }
  }
}
