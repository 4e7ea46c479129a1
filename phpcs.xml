<?xml version="1.0" encoding="UTF-8"?>
<ruleset name="Tally">
	<description>PSR-12, but with tabs, longer lines, and the strict types declaration on the first line.</description>

	<file>.</file>
	<exclude-pattern type="relative">^(vendor|tmp|build/obj|tests/fixtures)/*</exclude-pattern>
	<exclude-pattern>*.stub.php</exclude-pattern>
	<arg name="extensions" value="php"/>
	<arg name="tab-width" value="4"/>
	<arg value="s"/>

	<rule ref="PSR12">
		<exclude name="Generic.WhiteSpace.DisallowTabIndent"/>
		<exclude name="PSR12.Files.DeclareStatement"/>
		<exclude name="PSR12.Files.FileHeader.SpacingAfterBlock"/>
		<exclude name="PSR12.Files.OpenTag"/>
	</rule>
	<rule ref="Generic.PHP.RequireStrictTypes"/>
	<rule ref="Generic.WhiteSpace.DisallowSpaceIndent"/>
	<rule ref="Generic.WhiteSpace.ScopeIndent">
		<properties>
			<property name="tabIndent" value="true"/>
		</properties>
	</rule>
	<rule ref="Generic.Files.LineLength">
		<properties>
			<property name="lineLimit" value="130"/>
			<property name="absoluteLineLimit" value="130"/>
		</properties>
	</rule>
</ruleset>
